// Puts the page together. Controls change the state; the state tells the views; the views only draw.

function startReview(track, media) {
  const state = new ReviewState(track);
  const editor = new Editor(state);
  const library = new MediaLibrary(media.sources, drawSoon);
  const player = new Player(state, library);
  const header = new Header(state, media);
  const timelineView = new TimelineView(state, editor, library);
  const hasHeat = media.sources.some(({ heat }) => heat.length > 0);
  const views = [
    header,
    timelineView,
    new SourceView(state, editor, library),
    new ResultView(state, library),
    new Inspector(state, editor),
    new Controls({ state, editor, player, library, header, timelineView, hasHeat }),
  ];

  let request = null;
  function draw() {
    cancelAnimationFrame(request);
    request = null;
    for (const view of views) view.draw();
  }
  function drawSoon() {
    request ??= requestAnimationFrame(draw);
  }

  state.listen(() => {
    library.follow(state);
    // In playback the video's frame must be drawn with its own window, before the next one replaces it.
    if (state.isPlaying) draw();
    else drawSoon();
  });
  addEventListener("resize", drawSoon);
  byId("mute").hidden = !media.sources.some(({ video }) => video);
  if (!hasHeat) byId("heat").title = "A page made from a saved track has no heat map";
  goToShot(state, 0);
  draw();
  return { state, library };
}

const review = startReview(JSON.parse(byId("track-data").textContent), JSON.parse(byId("media-data").textContent));
