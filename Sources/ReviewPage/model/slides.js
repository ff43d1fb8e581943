// A slideshow's photos and videos, each of which is moved or removed whole.

const Slides = {
  /** The shots in runs: a photo, or the shots of one video. A film without photos has none. */
  of({ shots }) {
    if (!shots.some(({ source }) => source.isStill)) return [];
    const slides = [];
    for (const shot of shots) {
      const before = shots[shot.index - 1];
      const goesOn = before?.source === shot.source && shot.startFrame >= before.endFrame && !shot.dissolve &&
        !shot.clip.fadeIn;
      if (goesOn) slides.at(-1).push(shot);
      else slides.push([shot]);
    }
    return slides;
  },

  indexOf: (slides, shotIndex) => slides.findIndex((slide) => slide.at(-1).index >= shotIndex),

  /**
   * The track with the slides whose indexes `order` gives. The fades and dissolves stay in their places in the film,
   * and what no slide shows any more is left out.
   */
  arranged(track, slides, order) {
    const places = order.toSorted((one, other) => one - other);
    const clips = order.flatMap((index, at) => {
      const [slide, before, after] = [index, order[at - 1], order[at + 1]].map((own) => slides[own]);
      // The film's first and last fades outlive the slides that had them.
      const [place, next] = [before ? places[at] : 0, places[at + 1] ?? slides.length];
      const [opening, closing] = [slides[place][0], slides[next - 1].at(-1)];
      const keepsOpening = opening === slide[0] && before === slides[index - 1];
      const keepsClosing = closing === slide.at(-1) && after === slides[index + 1];
      const atMost = (seconds, ...rooms) => (seconds ? Math.min(seconds, ...rooms) : undefined);
      const room = (own, end) => Math.floor(1e6 * (own.length > 1 ? own.at(end).length : own[0].length / 2)) / 1e6;
      const own = slide.map(({ clip }) => clip);
      const change = (end, fields) => {
        const clip = own.at(end);
        if (Object.keys(fields).every((key) => fields[key] === clip[key])) return;
        own.splice(end, 1, defined({ ...clip, ...fields }));
      };
      if (!keepsOpening) {
        const dissolve = before && atMost(opening.dissolve, room(slide, 0), room(before, -1));
        change(0, { dissolve, fadeIn: atMost(opening.clip.fadeIn, room(slide, 0)) });
      }
      if (!keepsClosing) change(-1, { fadeOut: atMost(closing.clip.fadeOut, room(slide, -1)) });
      return own;
    });
    const shown = new Set(clips.flatMap((clip) => [clip, ...clip.windows].map(({ source }) => source)));
    const texts = track.texts?.filter(({ source }) => source === undefined || shown.has(source));
    return defined({ ...track, clips, texts, sources: track.sources.filter(({ id }) => shown.has(id)) });
  },
};
