// The track being edited, its history, and the place in it. Views read it and are told of each change.

class ReviewState {
  #listeners = [];
  #past = [];
  #future = [];
  #gesture = null;
  #planned;
  #saved;

  frame = 0;
  shotIndex = 0;
  windowIndex = 0;
  isPlaying = false;
  showsHeat = false;
  /** Whether moving the window carries its whole path along, rather than setting a keyframe. */
  movesWholePath = false;

  constructor(track) {
    this.track = this.#saved = track;
    this.#planned = new Set(track.clips);
    this.timeline = new Timeline(track);
  }

  get shot() { return this.timeline.shots[this.shotIndex]; }
  get layer() { return this.timeline.layer(this.frame, this.shot); }
  get time() { return this.timeline.timeOf(this.frame); }
  get keys() { return this.shot.clip.windows[this.windowIndex].keyframes; }
  get rect() { return this.layer.rects[this.windowIndex]; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }
  get isSaved() { return this.track === this.#saved; }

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
    this.set({ frame, shotIndex: shot.index, windowIndex, isPlaying: false, ...change });
  }

  /** Puts `clips` in the current shot's place. Successive changes with the same `gesture` are undone as one. */
  replaceShot(clips, { gesture = null, frame = this.frame, shotIndex = this.shotIndex } = {}) {
    if (gesture === null || gesture !== this.#gesture) this.#past.push(this.#snapshot());
    this.#future = [];
    const track = { ...this.track, clips: this.track.clips.toSpliced(this.shotIndex, 1, ...clips) };
    this.#restore({ track, frame, shotIndex }, gesture);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  markSaved(track) {
    [this.#saved, this.#gesture] = [track, null];
    this.set({});
  }

  /** Both directions go to where the change was made, so that it is seen. */
  #travel(from, to) {
    const snapshot = from.pop();
    to.push({ ...snapshot, track: this.track });
    this.#restore(snapshot, null);
  }

  #snapshot() {
    return { track: this.track, frame: this.frame, shotIndex: this.shotIndex };
  }

  #restore({ track, frame, shotIndex }, gesture) {
    [this.track, this.timeline, this.#gesture] = [track, new Timeline(track), gesture];
    this.seek(frame, shotIndex);
  }
}
