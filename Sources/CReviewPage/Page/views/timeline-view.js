// The timeline: which stretch of the film is in view, and what the pointer does there.

/** A stretch of time laid across `width` pixels, with a margin so that keys at the film's ends are whole. */
class TimeScale {
  static #margin = 8;

  constructor(start, span, width) {
    this.scale = Math.max(1, width - 2 * TimeScale.#margin) / span;
    this.width = width;
    this.start = start - TimeScale.#margin / this.scale;
    this.end = this.timeAt(width);
  }

  xOf(time) {
    return (time - this.start) * this.scale;
  }

  timeAt(x) {
    return this.start + x / this.scale;
  }
}

class TimelineView {
  static #shortestSpan = 0.5;
  static #shotsAtFirst = 20;

  #state;
  #editor;
  #library;
  #painter;
  #canvas = byId("timeline");
  #start = 0;
  #span = Infinity;
  #followedFrame = 0;
  #painted = [];

  constructor(state, editor, library) {
    [this.#state, this.#editor, this.#library] = [state, editor, library];
    this.#painter = new TimelinePainter(state, library);
    const { shots } = state.timeline;
    if (shots.length > 2 * TimelineView.#shotsAtFirst) this.#span = shots[TimelineView.#shotsAtFirst].start;
    this.#canvas.addEventListener("pointerdown", (press) => this.#press(press));
    this.#canvas.addEventListener("pointermove", (event) => this.#hover(event));
    this.#canvas.addEventListener("dblclick", () => this.zoomToShot());
    this.#canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    byId("overview").addEventListener("pointerdown", (press) => this.#pressOverview(press));
  }

  get #shownSpan() {
    return Math.min(this.#span, this.#state.timeline.duration);
  }

  get #view() {
    return new TimeScale(this.#start, this.#shownSpan, this.#canvas.clientWidth);
  }

  /** Zooms in by `factor`, keeping the time `anchor` where it is. */
  zoom(factor, anchor = clamp(this.#state.time, this.#start, this.#start + this.#shownSpan)) {
    const span = Math.max(TimelineView.#shortestSpan, this.#shownSpan / factor);
    this.#show(anchor - ((anchor - this.#start) * span) / this.#shownSpan, span);
  }

  zoomToAll() {
    this.#show(0, Infinity);
  }

  zoomToShot() {
    const { start, duration } = this.#state.shot;
    this.#show(start - 0.05 * duration, Math.max(TimelineView.#shortestSpan, 1.1 * duration));
  }

  draw() {
    const { timeline, time, frame, shotIndex, windowIndex, keyIndex, isPlaying } = this.#state;
    this.#keepPlayheadInView();
    const view = this.#view;
    const inputs = [
      timeline, view.start, view.scale, view.width, shotIndex, windowIndex, isPlaying ? -1 : keyIndex,
      this.#library.imagesLoaded, devicePixelRatio,
    ];
    if (inputs.some((input, index) => input !== this.#painted[index])) {
      this.#painter.paint(this.#canvas, view);
      this.#painter.paintOverview(byId("overview-marks"));
      this.#painted = inputs;
    }
    const percent = (seconds) => `${(100 * seconds) / timeline.duration}%`;
    byId("playhead").style.translate = `${clamp(view.xOf(time), -20, view.width + 20)}px`;
    byId("overview-playhead").style.left = percent(time);
    Object.assign(byId("overview-view").style, { left: percent(this.#start), width: percent(this.#shownSpan) });
    Object.assign(this.#canvas, {
      ariaValueMax: timeline.frameCount - 1,
      ariaValueNow: frame,
      ariaValueText: `${clockTime(time)}, shot ${shotIndex + 1}`,
    });
  }

  #show(start, span) {
    this.#span = span < this.#state.timeline.duration ? span : Infinity;
    this.#start = start;
    this.#keepWithinFilm();
    this.#state.set({});
  }

  #keepWithinFilm() {
    this.#start = clamp(this.#start, 0, this.#state.timeline.duration - this.#shownSpan);
  }

  /** Turns the page when the playhead moves out of view, but lets the user scroll away from a resting one. */
  #keepPlayheadInView() {
    const { time, frame, isPlaying } = this.#state;
    const { start, end } = this.#view;
    if (frame !== this.#followedFrame && (time < start || time > end)) {
      this.#start = time - this.#shownSpan * (isPlaying ? 0.05 : 0.4);
    }
    this.#followedFrame = frame;
    this.#keepWithinFilm();
  }

  #pointOf(event) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const x = clamp(event.clientX - left, 0, width);
    const time = this.#view.timeAt(x);
    return { x, y: event.clientY - top, time, frame: this.#state.timeline.frameAt(time) };
  }

  /** The keyframe at a point. Of two that touch, as at a cut, the current shot's is the easier to hit. */
  #keyAt({ x, y }) {
    if (y < ROWS.keys.y || y > ROWS.keys.y + ROWS.keys.height) return null;
    const distance = (mark) => Math.hypot(mark.x - x, mark.y - y) + (mark.shot === this.#state.shot ? 0 : 2);
    const near = this.#painter.keyMarks(this.#view).filter((mark) => distance(mark) < 10);
    return near.sort((one, other) => distance(one) - distance(other))[0] ?? null;
  }

  #press(press) {
    if (press.button !== 0) return;
    const point = this.#pointOf(press);
    const mark = this.#keyAt(point);
    if (mark) this.#state.seek(mark.frame, mark.shot.index, { windowIndex: mark.windowIndex });
    else this.#state.seek(point.frame);
    const isOnKey = mark && this.#state.keyIndex >= 0;
    const goTo = isOnKey ? this.#editor.beginRetime() : (frame) => this.#state.seek(frame);
    followDrag(press, ({ event }) => goTo(this.#pointOf(event).frame));
  }

  #hover(event) {
    const point = this.#pointOf(event);
    const { index, clip } = this.#state.timeline.shotsIn(point.frame).at(-1);
    this.#canvas.style.cursor = this.#keyAt(point) ? "ew-resize" : "";
    this.#canvas.title = `Shot ${index + 1}${clip.reason ? `: ${clip.reason}` : ""}`;
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (event.ctrlKey || event.metaKey) {
      this.zoom(Math.exp(-clamp(event.deltaY * pixels, -40, 40) / 100), this.#pointOf(event).time);
    } else {
      this.#show(this.#start + ((event.deltaX + event.deltaY) * pixels) / this.#view.scale, this.#span);
    }
  }

  #pressOverview(press) {
    if (press.button !== 0) return;
    const { left, width } = byId("overview").getBoundingClientRect();
    const timeAt = (event) => ((event.clientX - left) / width) * this.#state.timeline.duration;
    const into = timeAt(press) - this.#start;
    const grip = into >= 0 && into <= this.#shownSpan ? into : this.#shownSpan / 2;
    const scroll = (event) => this.#show(timeAt(event) - grip, this.#span);
    scroll(press);
    followDrag(press, ({ event }) => scroll(event));
  }
}
