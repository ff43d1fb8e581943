// What the user can do across shots: move cuts and slides, mark the part to keep, and give a framing to other shots.

class FilmEditor {
  #state;
  #framesOf;
  /** The framing that was copied, and the shot that it came from. */
  copy = null;

  /** `framesOf` gives the frames of a source that the page can show, as a first and an end. */
  constructor(state, framesOf) {
    [this.#state, this.#framesOf] = [state, framesOf];
  }

  /** Starts to move the cut before shot `index`, and returns a function that takes it towards a frame. */
  beginCutMove(index) {
    const [{ track, timeline }, gesture] = [this.#state, Symbol()];
    return (wanted) => {
      const moved = Cuts.moved(track, timeline, index, wanted, this.#framesOf);
      if (moved === this.#state.track) return;
      const frame = new Timeline(moved).shots[index].first;
      this.#state.commit({ track: moved }, { gesture, frame, shotIndex: index });
    };
  }

  /** The shot whose start is the cut nearest to the playhead, unless the playhead is on that cut. */
  get nearestCut() {
    const { timeline: { shots }, shotIndex, frame } = this.#state;
    const near = [shots[shotIndex], shots[shotIndex + 1]].filter((shot) => shot?.index > 0);
    const shot = best(near, ({ first }) => -Math.abs(first - frame));
    return shot?.first === frame ? undefined : shot;
  }

  /**
   * Starts to move the in point (`first`) or the out point (`last`), and returns a function that takes it to a frame.
   */
  beginMark(edge) {
    const [{ marks }, gesture] = [this.#state, Symbol()];
    return (frame) => {
      const changed = { ...marks, [edge]: frame };
      // A point that is set beyond the other one clears it.
      const wanted = changed.first > changed.last ? { [edge]: frame } : changed;
      this.#state.commit({ marks: wanted }, { gesture, frame, shotIndex: null });
    };
  }

  clearMarks() {
    this.#state.commit({ marks: {} });
  }

  /** Starts to move the slide under the playhead, and returns a function that puts it at an index among the slides. */
  beginSlideMove() {
    const [{ track, slides, slideIndex }, gesture] = [this.#state, Symbol()];
    let place = slideIndex;
    return (wanted) => {
      if (wanted === place) return;
      place = wanted;
      const order = [...slides.keys()].toSpliced(slideIndex, 1).toSpliced(place, 0, slideIndex);
      this.#arrange(track, slides, order, place, gesture);
    };
  }

  /** The indexes of the slides that stay when those that are selected go, or with none the one under the playhead. */
  get slidesLeft() {
    const { slides, selection, shotIndex } = this.#state;
    const goes = ({ index }) => (selection.size > 0 ? selection.has(index) : index === shotIndex);
    return [...slides.keys()].filter((index) => !slides[index].some(goes));
  }

  removeSlides() {
    const [{ track, slides, slideIndex }, order] = [this.#state, this.slidesLeft];
    this.#arrange(track, slides, order, Math.min(order.length - 1, order.filter((at) => at < slideIndex).length));
  }

  /** Goes to the slide that is then at `place`. In and out points would be on other pictures, so they are cleared. */
  #arrange(before, slides, order, place, gesture = null) {
    const track = Slides.arranged(before, slides, order);
    const timeline = new Timeline(track);
    const shot = timeline.shots[order.slice(0, place).reduce((count, index) => count + slides[index].length, 0)];
    this.#state.selection = new Set();
    this.#state.commit({ track, marks: {} }, { gesture, frame: firstClearFrame(timeline, shot), shotIndex: shot.index });
  }

  copyFraming() {
    const { stage, shot } = this.#state;
    this.copy = { ...stage.copied(), captionPlace: shot.clip.captionPlace, shot };
    this.#state.set({ selection: new Set() });
  }

  /** Gives the copied framing to the selected shots, or with none to the one under the playhead. */
  pasteFraming() {
    const { track, timeline, selection, shotIndex } = this.#state;
    const targets = selection.size > 0 ? selection : new Set([shotIndex]);
    const clips = timeline.shots.map((shot) => {
      if (!targets.has(shot.index)) return shot.clip;
      const { confidence, reason, ...clip } = shot.clip;
      const { background, captionPlace } = this.copy;
      return defined({ ...clip, background, captionPlace, windows: this.#state.stageOf(shot).pasted(this.copy) });
    });
    this.#state.selection = new Set();
    this.#state.commit({ track: { ...track, clips } });
  }
}
