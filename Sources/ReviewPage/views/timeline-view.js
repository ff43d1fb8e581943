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
  /** How near, in pixels, the pointer must be to an edge to take hold of it. */
  static #reach = 6;

  #state;
  #editors;
  #library;
  #painter;
  #canvas = byId("timeline");
  #start = 0;
  #span = Infinity;
  #followedFrame = 0;
  #painted = [];

  constructor(state, editors, library) {
    [this.#state, this.#editors, this.#library] = [state, editors, library];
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
    const { timeline, time, frame, shotIndex, windowIndex, keyIndex, isPlaying, selection, chosenText } = this.#state;
    this.#keepPlayheadInView();
    const view = this.#view;
    const inputs = [
      timeline, view.start, view.scale, view.width, shotIndex, windowIndex, isPlaying ? -1 : keyIndex,
      selection, chosenText?.index, this.#library.imagesLoaded, devicePixelRatio,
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

  #isIn(row, { y }) {
    return y >= row.y && y <= row.y + row.height;
  }

  #nearest(marks, { x }) {
    const near = marks.filter((mark) => Math.abs(mark.x - x) <= TimelineView.#reach);
    return best(near, (mark) => -Math.abs(mark.x - x));
  }

  /**
   * What can be dragged at a point: its `title` or `cursor`, and `begin`, which returns what a move calls with each new
   * point.
   */
  #handleAt(point) {
    if (this.#isIn(ROWS.ruler, point)) return this.#markHandle(point);
    if (this.#isIn(ROWS.shots, point)) return this.#cutHandle(point) ?? this.#slideHandle();
    if (this.#isIn(ROWS.texts, point)) return this.#textHandle(point);
    return this.#isIn(ROWS.keys, point) ? this.#keyHandle(point) : undefined;
  }

  #markHandle(point) {
    const mark = this.#state.isTrimmed ? this.#nearest(this.#painter.rangeMarks(this.#view), point) : undefined;
    const begin = () => {
      const [move, { range }] = [this.#editors.film.beginMark(mark.edge), this.#state];
      return ({ frame }) => move(mark.edge === "first" ? Math.min(frame, range.last) : Math.max(frame, range.first));
    };
    return mark && { title: `Drag the ${mark.edge === "first" ? "in" : "out"} point`, begin };
  }

  #cutHandle(point) {
    const cut = this.#nearest(this.#painter.cutMarks(this.#view), point);
    const begin = () => {
      const [move, { timeline }] = [this.#editors.film.beginCutMove(cut.index), this.#state];
      const { start } = timeline.shots[cut.index];
      return ({ time }) =>
        move(nearestIndex(timeline.frameCount, (frame) => timeline.timeOf(frame), start + time - point.time));
    };
    return cut && { title: "Drag the cut", begin };
  }

  /** A slide takes the place of whichever one the pointer would have been over. */
  #slideHandle() {
    const { slides, timeline } = this.#state;
    const begin = () => {
      const move = this.#editors.film.beginSlideMove();
      return ({ frame }) => {
        const { shot } = timeline.layers(frame).findLast(({ opacity }, index) => index === 0 || opacity >= 0.5);
        move(Slides.indexOf(slides, shot.index));
      };
    };
    return slides.length > 1 ? { cursor: "grab", begin } : undefined;
  }

  /** Of two texts that meet, the edge is that of the one that the pointer is over. */
  #textHandle(point) {
    const view = this.#view;
    const edges = this.#painter.textSpans(view).flatMap(({ index, start, end, starts, ends, shot, lastShot }) => [
      ...(starts ? [{ index, shot, edge: "start", x: view.xOf(start) + 1 }] : []),
      ...(ends ? [{ index, shot: lastShot, edge: "end", x: view.xOf(end) - 1 }] : []),
    ]);
    const found = this.#nearest(edges, point);
    const begin = () => {
      const move = this.#editors.text.beginRetime(found.index, found.edge, found.shot);
      return ({ time }) => move(time);
    };
    return found && { title: `Drag the text's ${found.edge}`, begin };
  }

  /** Of two keys that touch, as at a cut, the current shot's is the easier to hit. */
  #keyHandle({ x, y }) {
    const distance = (mark) => Math.hypot(mark.x - x, mark.y - y) + (mark.shot === this.#state.shot ? 0 : 2);
    const mark =
      best(this.#painter.keyMarks(this.#view).filter((near) => distance(near) < 10), (near) => -distance(near));
    const begin = () => {
      this.#state.seek(mark.frame, mark.shot.index, { windowIndex: mark.windowIndex });
      const move = this.#state.keyIndex >= 0 ? this.#editors.shot.beginRetime() : (frame) => this.#state.seek(frame);
      return ({ frame }) => move(frame);
    };
    return mark && { title: "Drag the keyframe", begin };
  }

  #textAt(point) {
    if (!this.#isIn(ROWS.texts, point)) return undefined;
    return this.#painter.textSpans(this.#view).findLast(({ start, end }) => start <= point.time && point.time < end);
  }

  #press(press) {
    if (press.button !== 0) return;
    const point = this.#pointOf(press);
    if (press.shiftKey || press.ctrlKey || press.metaKey) return this.#select(point, press.shiftKey);
    const handle = this.#handleAt(point);
    this.#state.seek(point.frame, null, { textIndex: this.#textAt(point)?.index ?? this.#state.textIndex });
    const move = handle?.begin() ?? (({ frame }) => this.#state.seek(frame));
    followDrag(press, ({ event }) => move(this.#pointOf(event)));
  }

  /** Selects or unselects the shot at a point; or selects the run of shots from the playhead's to it. */
  #select({ frame }, isRun) {
    const { timeline, shotIndex } = this.#state;
    const [{ index }, selection] = [timeline.shotsIn(frame).at(-1), new Set(this.#state.selection)];
    if (isRun) for (let at = Math.min(index, shotIndex); at <= Math.max(index, shotIndex); at++) selection.add(at);
    else if (!selection.delete(index)) selection.add(index);
    this.#state.set({ selection });
  }

  #hover(event) {
    if (event.buttons !== 0) return;
    const point = this.#pointOf(event);
    const [{ index, clip }, handle] = [this.#state.timeline.shotsIn(point.frame).at(-1), this.#handleAt(point)];
    this.#canvas.style.cursor = handle ? handle.cursor ?? "ew-resize" : "";
    this.#canvas.title =
      handle?.title ?? this.#textAt(point)?.text.text ?? `Shot ${index + 1}${clip.reason ? `: ${clip.reason}` : ""}`;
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
