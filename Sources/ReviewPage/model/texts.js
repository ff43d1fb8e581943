// The track's captions and titles: when and where each is shown. The rules are those of docs/track-format.md.

const Texts = {
  /** Caption files round to milliseconds, so a text's times are read this much later. */
  slack: 0.001,
  /** The seconds that a new caption lasts, unless the next one starts sooner. */
  usualLength: 2,

  /** What is added to a time of the film, within `shot`, to get the time on a text's clock. */
  lead: (text, shot) => (text.source === undefined ? 0 : shot.sourceStart - shot.start),
  goesWith: (text, shot) => text.source === undefined || text.source === shot.source.id,

  /** Each text of a frame, with its `index` in the track, and the `time` on its clock. */
  shown({ texts = [] }, timeline, frame) {
    const shot = timeline.shotsIn(frame).at(-1);
    const now = timeline.timeOf(frame) + Texts.slack;
    return texts.flatMap((text, index) => {
      const time = now + Texts.lead(text, shot);
      return Texts.goesWith(text, shot) && text.start <= time && time < text.end ? { text, index, time } : [];
    });
  },

  /** The part of each text that lies in a shot, in seconds of the film, and whether each end is the text's own. */
  spansIn: ({ texts = [] }, shot) =>
    texts.flatMap((text, index) => {
      const [from, to] = [text.start, text.end].map((time) => time - Texts.lead(text, shot));
      const [start, end] = [Math.max(from, shot.start), Math.min(to, shot.start + shot.duration)];
      if (!Texts.goesWith(text, shot) || end - start <= Texts.slack) return [];
      return { text, index, shot, start, end, starts: start - from <= Texts.slack, ends: to - end <= Texts.slack };
    }),

  styleOf: ({ textStyles = [], output }, text) => ({
    font: "Noto Sans",
    size: 0.06 * Math.min(output.width, output.height),
    bold: true,
    colour: "#ffffff",
    outline: "#000000",
    ...textStyles.find(({ id }) => id === text.style),
  }),

  placeOf: (text, clip, output) => text.place ?? clip.captionPlace ?? Texts.usualPlace(output),

  usualPlace(output) {
    const area = output.safeArea ?? Rect.bounds(output);
    const height = Math.min(area.height, 0.18 * Math.min(output.width, output.height));
    const y = Math.min(area.y + area.height, 0.9 * output.height) - height / 2;
    return Rect.within(Rect.around({ x: Rect.centre(area).x, y }, 0.9 * area.width, height), area);
  },

  /** Where captions go in a new layout: on its lowest seam, or else low down and above any band. */
  placeIn(clip, output) {
    const [usual, { windows, band }] = [Texts.usualPlace(output), Layouts.parts(clip, output)];
    const seam = windows.length > 1 ? Math.max(...windows.map(({ place }) => place.y)) : 0;
    const isOnSeam = windows.some(({ place }) => Math.abs(place.y + place.height - seam) < 1);
    const isOverBand = band && Rect.shareInside(usual, band.place) > 0;
    const y = isOnSeam ? seam - usual.height / 2 : isOverBand ? band.place.y - usual.height : usual.y;
    return Rect.rounded(Rect.within({ ...usual, y }, output.safeArea ?? Rect.bounds(output)));
  },

  /** The characters of the word that is being spoken at `time`, as a start and an end; or null. */
  spoken({ text, words = [] }, time) {
    let [found, from] = [null, 0];
    for (const word of words) {
      const start = word.text ? text.indexOf(word.text, from) : -1;
      if (start < 0) continue;
      if (word.time > time) break;
      from = start + word.text.length;
      found = [start, from];
    }
    return found;
  },

  /** With other wording. Words that stay keep their times, and new ones share the time of those that they replace. */
  reworded(text, wording) {
    const split = (line) => line.split(/\s+/).filter(Boolean);
    const [was, now, { words = [] }] = [split(text.text), split(wording), text];
    if (words.length === 0 || words.length !== was.length) return { ...text, text: wording };
    const most = Math.min(was.length, now.length);
    let [head, tail] = [0, 0];
    while (head < most && was[head] === now[head]) head += 1;
    while (head + tail < most && was.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
    const timeOf = (index) => words[index]?.time ?? Math.max(text.end, words.at(-1).time);
    const isInserted = head + tail === was.length && head > 0;
    const to = timeOf(was.length - tail);
    const from = isInserted ? (timeOf(head - 1) + to) / 2 : timeOf(head);
    const timed = now.map((word, index) => {
      if (index < head || was.length === now.length) return { time: timeOf(index), text: word };
      const isNew = index < now.length - tail;
      const time =
        isNew ? from + (to - from) * ramp(index, head, now.length - tail) : timeOf(index + was.length - now.length);
      return { time: rounded(time, 6), text: word };
    });
    return { ...text, text: wording, words: timed };
  },

  /**
   * The texts when a photo's `shot` lasts `factor` times as long, so that its words keep their part of its move. Those
   * that another shot shows too stay as they are.
   */
  stretched(texts, { shots }, shot, factor) {
    if (!shot.source.isStill || shots.some((other) => other !== shot && other.source === shot.source)) return texts;
    const later = (time) => rounded(time * factor, 6);
    return texts?.map((text) => {
      if (text.source !== shot.source.id) return text;
      const words = text.words?.map((word) => ({ ...word, time: later(word.time) }));
      return defined({ ...text, start: later(text.start), end: later(text.end), words });
    });
  },

  /** The texts of a part of the film, which ran from `start` to `end` and is now `timeline`. */
  within: (texts, timeline, start, end) =>
    texts.flatMap((text) => {
      const isIn = (shot) =>
        shot.source.id === text.source && text.start < shot.sourceStart + shot.length && text.end > shot.sourceStart;
      if (text.source !== undefined) return timeline.shots.some(isIn) ? text : [];
      const earlier = (time) => rounded(time - start, 6);
      const moved = { ...text, start: earlier(Math.max(text.start, start)), end: earlier(Math.min(text.end, end)) };
      if (text.words) moved.words = text.words.map((word) => ({ ...word, time: earlier(word.time) }));
      return moved.end - moved.start > Texts.slack ? moved : [];
    }),
};
