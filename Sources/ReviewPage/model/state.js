// The track being edited, its history, and the place in it. Views read it and are told of each change.

class ReviewState {
  #listeners = [];
  #past = [];
  #future = [];
  #gesture = null;
  #planned;
  #saved;
  #castOf;

  /** The in and out points as the user set them: frames, under `first` and `last`. */
  marks = {};
  frame = 0;
  shotIndex = 0;
  windowIndex = 0;
  /** The text that is preferred when several are shown. */
  textIndex = -1;
  /** The indexes of the shots that a paste goes to. */
  selection = new Set();
  isPlaying = false;
  /** Whether the playhead has stayed where the last edit left it. */
  isAtEdit = false;
  showsHeat = false;
  showsSafeZones = false;
  isEnlarged = false;
  /** Whether a click on a photo adds a stop. */
  isAddingStops = false;
  /** Whether moving the window carries its whole path along, rather than setting a keyframe. */
  movesWholePath = false;

  /** `castOf` gives the subjects of a shot. */
  constructor(track, castOf) {
    [this.track, this.#castOf] = [track, castOf];
    this.#saved = this.version;
    this.#planned = new Set(track.clips);
    this.#layOut();
  }

  /** Everything that is saved, and that undo brings back. */
  get version() { return { track: this.track, marks: this.marks }; }
  get shot() { return this.timeline.shots[this.shotIndex]; }
  get slideIndex() { return Slides.indexOf(this.slides, this.shotIndex); }
  get layer() { return this.timeline.layer(this.frame, this.shot); }
  get time() { return this.timeline.timeOf(this.frame); }
  get keys() { return this.shot.clip.windows[this.windowIndex].keyframes; }
  get rect() { return this.layer.rects[this.windowIndex]; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }
  get isSaved() { return this.track === this.#saved.track && this.marks === this.#saved.marks; }
  get isTrimmed() { return this.range.first > 0 || this.range.last < this.timeline.frameCount - 1; }
  get cast() { return this.#castOf(this.shot); }
  get stage() { return this.stageOf(this.shot, this.layer.time); }
  get shownTexts() { return Texts.shown(this.track, this.timeline, this.frame); }

  /** The text that edits go to, as `Texts.shown` gives it; or undefined. */
  get chosenText() {
    const shown = this.shownTexts;
    return shown.find(({ index }) => index === this.textIndex) ?? shown.find(({ text }) => !text.place) ?? shown[0];
  }

  stageOf(shot, time = 0) {
    return new Stage(shot, this.#castOf(shot), this.timeline, this.track.output, time);
  }

  /** The index of the chosen window's keyframe under the playhead, or -1. */
  get keyIndex() {
    const { keys } = this;
    const index = nearestIndex(keys.length, (at) => keys[at].time, this.layer.time);
    return this.frameOfKey(keys[index], this.shot) === this.frame ? index : -1;
  }

  /** The frame on which a key is shown, or null if it lies outside its shot. One at the very end is on the last. */
  frameOfKey(key, shot) {
    return key.time > -1e-3 && key.time < shot.length + 1e-3 ? this.timeline.frameNear(key.time, shot) : null;
  }

  isEdited(clip) {
    return !this.#planned.has(clip);
  }

  listen(listener) {
    this.#listeners.push(listener);
  }

  set(change) {
    Object.assign(this, change);
    for (const listener of this.#listeners) listener();
  }

  /** Moves the playhead. In a dissolve, `preferred` picks between the two shots; otherwise the stronger one does. */
  seek(wanted, preferred = null, change = {}) {
    const frame = clamp(wanted, 0, this.timeline.frameCount - 1);
    const layers = this.timeline.layers(frame);
    const { shot } =
      layers.find((layer) => layer.shot.index === preferred) ??
      layers.findLast((layer) => layer.opacity >= 0.5) ??
      layers[0];
    const windowIndex = Math.min(this.windowIndex, shot.clip.windows.length - 1);
    this.set({ frame, shotIndex: shot.index, windowIndex, isPlaying: false, isAtEdit: false, ...change });
  }

  /** Changes the `track` or the `marks`. Successive changes with the same `gesture` are undone as one. */
  commit(change, { gesture = null, frame = this.frame, shotIndex = this.shotIndex } = {}) {
    if (gesture === null || gesture !== this.#gesture) this.#past.push(this.#snapshot());
    this.#future = [];
    this.#restore({ ...this.version, ...change, frame, shotIndex }, gesture);
  }

  /** Puts `clips` in the current shot's place. */
  replaceShot(clips, { marks = this.marks, texts = this.track.texts, ...options } = {}) {
    const track = defined({ ...this.track, texts, clips: this.track.clips.toSpliced(this.shotIndex, 1, ...clips) });
    this.commit({ track, marks }, options);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  markSaved(version) {
    [this.#saved, this.#gesture] = [version, null];
    this.set({});
  }

  /** Both directions go to where the change was made, so that it is seen. */
  #travel(from, to) {
    const snapshot = from.pop();
    to.push({ ...snapshot, ...this.version });
    this.#restore(snapshot, null);
  }

  #snapshot() {
    return { ...this.version, frame: this.frame, shotIndex: this.shotIndex };
  }

  #restore({ track, marks, frame, shotIndex }, gesture) {
    if (track.clips.length !== this.track.clips.length) this.selection = new Set();
    const isAtEdit = track.clips !== this.track.clips;
    [this.track, this.marks, this.#gesture] = [track, marks, gesture];
    this.#layOut();
    this.seek(frame, shotIndex, { isAtEdit });
  }

  #layOut() {
    this.timeline = new Timeline(this.track);
    this.slides = Slides.of(this.timeline);
    /** The `first` and `last` frames that are saved. */
    this.range = Cuts.range(this.track, this.timeline, this.marks);
  }
}
