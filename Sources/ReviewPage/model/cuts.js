// Changes to where shots begin and end: moving a cut, and keeping only the part between the in and out points.

class Cuts {
  /**
   * The track with shot `index` starting as near to output frame `frame` as can be, and the shot before ending there.
   * `framesOf` gives the first frame of a source that may be used, and the one after the last.
   */
  static moved(track, timeline, index, frame, framesOf) {
    const [before, after] = timeline.shots.slice(index - 1);
    const attempt = (frames) => {
      const clips = [Cuts.#ending(before, frames, timeline), Cuts.#starting(after, frames, timeline)];
      const isThere = ({ startFrame, endFrame, duration }, { source }) =>
        source.isStill
          ? duration > 0
          : framesOf(source)[0] <= startFrame && startFrame < endFrame && endFrame <= framesOf(source)[1];
      if (!isThere(clips[0], before) || !isThere(clips[1], after)) return null;
      const texts = [before, after].reduce(
        (all, shot, at) => Texts.stretched(all, timeline, shot, clips[at].duration / shot.length),
        track.texts,
      );
      const changed = defined({ ...track, texts, clips: track.clips.toSpliced(index - 1, 2, ...clips) });
      return new Timeline(changed).isSound ? changed : null;
    };
    const [direction, distance] = [Math.sign(frame - after.first), Math.abs(frame - after.first)];
    const possible = firstSortedIndex(distance, (steps) => !attempt(direction * (steps + 1)));
    return (possible > 0 && attempt(direction * possible)) || track;
  }

  /** The frames that are kept: the marks, drawn in until neither cuts through a dissolve or a fade. */
  static range(track, timeline, { first = 0, last = Infinity }) {
    const isClear = (frame, edge, fade) => {
      const [shot, other] = timeline.shotsIn(frame);
      const seconds = Math.abs(timeline.clipTime(frame, shot) - timeline.clipTime(shot[edge], shot));
      return !other && (frame === shot[edge] || seconds > (shot.clip[fade] ?? 0) - 1e-6);
    };
    const whole = { first: 0, last: timeline.frameCount - 1 };
    let [start, end] = [first, Math.min(last, whole.last)];
    while (start <= end && !isClear(end, "last", "fadeOut")) end -= 1;
    // What is left of a fast video's shot may be too little to fill a frame.
    const isSound = () =>
      new Timeline(Cuts.trimmed({ ...track, texts: [] }, timeline, { first: start, last: end })).isSound;
    while (start <= end && !(isClear(start, "first", "fadeIn") && isSound())) start += 1;
    return start <= end ? { first: start, last: end } : whole;
  }

  /** The part of the film that `range` gave, with each frame as it was, and its texts and music in step. */
  static trimmed(track, timeline, { first, last }) {
    if (first === 0 && last === timeline.frameCount - 1) return track;
    const shots = timeline.shots.slice(timeline.shotsIn(first)[0].index, timeline.shotsIn(last)[0].index + 1);
    const clips =
      shots.map((shot) => Cuts.#within(shot, Math.max(first, shot.first), Math.min(last, shot.last), timeline));
    delete clips[0].dissolve;
    const [start, end] = [timeline.timeOf(first), timeline.endOf(last)];
    const shown = new Set(clips.map(({ source }) => source));
    const part = { ...track, clips, sources: track.sources.filter(({ id }) => shown.has(id)) };
    if (track.music) part.music = { ...track.music, start: rounded((track.music.start ?? 0) + start, 6) };
    if (track.texts) part.texts = Texts.within(track.texts, new Timeline(part), start, end);
    return part;
  }

  static #within(shot, first, last, timeline) {
    const clip = { ...shot.clip };
    const head = timeline.layer(first, shot);
    if (first > shot.first) {
      delete clip.fadeIn;
      clip.windows = Cuts.#delayed(clip.windows, -head.time);
    }
    if (last < shot.last) delete clip.fadeOut;
    if (!shot.source.isStill) {
      const { source, endFrame } = shot;
      const end = source.timeOf(head.sourceFrame) + timeline.endOf(last) - timeline.timeOf(first);
      const after = clamp(source.frameAt(end - 1e-5) + 1, head.sourceFrame + 1, endFrame);
      return { ...clip, startFrame: head.sourceFrame, endFrame: last < shot.last ? after : endFrame };
    }
    // An end that lay between two frames stays so, or later shots could move by a frame.
    const end = last < shot.last ? timeline.endOf(last) : shot.exactStart + shot.length;
    const start = first > shot.first ? timeline.timeOf(first) : shot.exactStart;
    return { ...clip, duration: rounded(end - start, 6) };
  }

  /** A shot that ends `frames` later. A photo makes the same move over its new length. */
  static #ending(shot, frames, timeline) {
    if (shot.source.isStill) return Cuts.lasting(shot, shot.length + timeline.rate.seconds(frames));
    return { ...shot.clip, endFrame: Cuts.#sourceFrame(shot, shot.endFrame, frames, timeline) };
  }

  /** A shot that starts `frames` later. Each frame of a video keeps its windows. */
  static #starting(shot, frames, timeline) {
    if (shot.source.isStill) return Cuts.lasting(shot, shot.length - timeline.rate.seconds(frames));
    const startFrame = Cuts.#sourceFrame(shot, shot.startFrame, frames, timeline);
    return {
      ...shot.clip,
      startFrame,
      windows: Cuts.#delayed(shot.clip.windows, shot.sourceStart - shot.source.timeOf(startFrame)),
    };
  }

  /** A photo's clip with another length, over which it makes the same move. */
  static lasting({ clip, length }, seconds) {
    const stretched = (window) => ({ ...window, keyframes: Keys.stretched(window.keyframes, seconds / length) });
    return { ...clip, duration: rounded(seconds, 6), windows: clip.windows.map(stretched) };
  }

  /** The source's frame that lies `frames` of the output after its frame `from`. */
  static #sourceFrame({ source }, from, frames, { rate }) {
    if (!rate) return from + frames;
    const time = source.timeOf(from) + rate.seconds(frames);
    if (time < -1e-6 || time > source.timeOf(source.frameCount) + 1e-6) return NaN;
    return nearestIndex(source.frameCount + 1, (frame) => source.timeOf(frame), time);
  }

  static #delayed(windows, seconds) {
    return windows.map((window) => ({ ...window, keyframes: Keys.delayed(window.keyframes, seconds) }));
  }
}
