// Puts the page together. Controls change the state; the state tells the views; the views only draw.

function startReview(track, media) {
  const library = new MediaLibrary(media.sources, drawSoon);
  const state = new ReviewState(track, (shot) => library.castOf(shot));
  const planned = state.timeline.shots;
  /** A proxy holds only the part of its source that the plan shows. */
  function framesOf(source) {
    if (!library.entry(source).video.isProxy) return [0, source.frameCount];
    const own = planned.filter((shot) => shot.source.id === source.id);
    return [best(own, (shot) => -shot.startFrame).startFrame, best(own, (shot) => shot.endFrame).endFrame];
  }
  const [editor, filmEditor, textEditor] = [new Editor(state), new FilmEditor(state, framesOf), new TextEditor(state)];
  const player = new Player(state, library);
  const header = new Header(state, media);
  const timelineView = new TimelineView(state, { shot: editor, film: filmEditor, text: textEditor }, library);
  const textView = new TextView(state, textEditor);
  const likeness = new Likeness(library);
  const hasHeat = media.sources.some(({ heat }) => heat.length > 0);
  const views = [
    // First, since it decides how much room the others have.
    new ResultView(state, library),
    new SafeZones(state, media.safeAreas),
    header,
    timelineView,
    textView,
    new SourceView(state, editor, library),
    new Inspector(state, editor),
    new Controls({
      state, editor, filmEditor, textEditor, player, library, likeness, header, timelineView, textView, hasHeat,
    }),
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
