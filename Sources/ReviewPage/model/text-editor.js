// What the user can do to the caption or title under the playhead.

class TextEditor {
  #state;

  constructor(state) {
    this.#state = state;
  }

  /** Adds an empty caption from the playhead on, in the look of the one before, and chooses it. */
  add() {
    const { track, timeline, frame, time } = this.#state;
    const [shot, texts] = [timeline.shotsIn(frame).at(-1), track.texts ?? []];
    const source = shot.source.id;
    const start = rounded(time + Texts.lead({ source }, shot), 6);
    const captions = texts.filter((text) => !text.place);
    const next = captions.findIndex((text) => text.source === source && text.start > start + Texts.slack);
    const end = rounded(Math.min(start + Texts.usualLength, captions[next]?.start ?? Infinity), 6);
    const style = (captions[next - 1] ?? captions.at(-1))?.style;
    const index = next < 0 ? texts.length : texts.indexOf(captions[next]);
    this.#state.textIndex = index;
    this.#setTexts(texts.toSpliced(index, 0, { source, start, end, ...(style && { style }), text: "" }));
  }

  remove() {
    this.#setTexts(this.#state.track.texts.toSpliced(this.#state.chosenText.index, 1));
  }

  /** Starts to type in the chosen text, and returns a function that gives it a wording. */
  beginTyping() {
    const [{ text, index }, gesture] = [this.#state.chosenText, Symbol()];
    return (wording) => this.#setText(index, Texts.reworded(text, wording.toWellFormed()), { gesture });
  }

  /**
   * Starts to slide the `start` or `end` of a text that `shot` shows, and returns a function that takes it towards a
   * time of the film.
   */
  beginRetime(index, edge, shot) {
    const { timeline, track } = this.#state;
    const [text, gesture] = [track.texts[index], Symbol()];
    const lead = Texts.lead(text, shot);
    const frameFrom = (time) =>
      firstSortedIndex(timeline.frameCount, (frame) => timeline.timeOf(frame) + Texts.slack >= time);
    const [first, last] = [frameFrom(text.start - lead), frameFrom(text.end - lead) - 1];
    return (time) => {
      const nearest =
        nearestIndex(timeline.frameCount + 1, (frame) => (frame > 0 ? timeline.endOf(frame - 1) : 0), time);
      const frame = edge === "start" ? Math.min(nearest, last) : Math.max(nearest - 1, first);
      const wanted = rounded(lead + (edge === "start" ? timeline.timeOf(frame) : timeline.endOf(frame)), 6);
      const changed = { ...text, [edge]: wanted };
      if (changed.start < changed.end) this.#setText(index, changed, { gesture, frame, shotIndex: null });
    };
  }

  /**
   * Starts to move the chosen text, and returns a function that shifts it by pixels of the output. A caption's place
   * is its shot's.
   */
  beginMove() {
    const { chosenText: { text, index }, track, timeline, frame } = this.#state;
    const [shot, gesture] = [timeline.shotsIn(frame).at(-1), Symbol()];
    const from = Texts.placeOf(text, shot.clip, track.output);
    return (across, down) => {
      const place = Rect.rounded(Rect.inside({ ...from, x: from.x + across, y: from.y + down }, track.output));
      if (text.place) return this.#setText(index, { ...text, place }, { gesture });
      const clips = track.clips.with(shot.index, { ...shot.clip, captionPlace: place });
      this.#state.commit({ track: { ...track, clips } }, { gesture });
    };
  }

  #setText(index, text, options) {
    this.#state.textIndex = index;
    this.#setTexts(this.#state.track.texts.with(index, text), options);
  }

  #setTexts(texts, options) {
    this.#state.commit({ track: { ...this.#state.track, texts } }, options);
  }
}
