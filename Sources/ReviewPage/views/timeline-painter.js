// Paints the stretch of the timeline that is in view. Its cost follows the width in pixels, not the film's length.

/** The timeline's rows, in CSS pixels. The labels beside them in the style sheet have the same heights. */
const ROWS = {
  ruler: { y: 0, height: 24 },
  shots: { y: 24, height: 60 },
  texts: { y: 86, height: 20 },
  keys: { y: 108, height: 24 },
  across: { y: 132, height: 48 },
  down: { y: 184, height: 28 },
};

/** The two plots of the path, and the fields of a rectangle that each shows. */
const AXES = [
  { row: ROWS.across, edge: "x", side: "width" },
  { row: ROWS.down, edge: "y", side: "height" },
];

class TimelinePainter {
  static #tickSteps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400];

  #state;
  #library;
  #context;
  #view;
  #colours = {};

  constructor(state, library) {
    [this.#state, this.#library] = [state, library];
    const style = getComputedStyle(document.body);
    for (const name of ["text", "quiet", "line", "well", "raised", "hover", "warning", "edited", ...WINDOW_COLOURS]) {
      this.#colours[name] = style.getPropertyValue(`--${name}`);
    }
    this.font = `11px ${style.fontFamily}`;
  }

  paint(canvas, view) {
    [this.#context, this.#view] = [sharpContext(canvas), view];
    Object.assign(this.#context, { font: this.font, textBaseline: "middle" });
    this.#context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    this.#paintRuler();
    const shots = this.#shotsIn(view);
    if (view.width < 12 * shots.length) this.#paintCrowd(shots);
    else for (const shot of shots) this.#paintShot(shot);
    for (const axis of AXES) {
      for (const shot of shots) this.#paintPath(shot, axis);
    }
    for (const span of this.textSpans(view)) this.#paintText(span);
    this.#paintSelection(shots);
    for (const mark of this.keyMarks(view)) this.#paintKey(mark);
    this.#paintRange();
  }

  /** The whole film in one strip, with unsure and edited shots marked. */
  paintOverview(canvas) {
    const { shots, duration } = this.#state.timeline;
    const context = sharpContext(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    context.clearRect(0, 0, width, height);
    for (const shot of shots) {
      const colour = this.#markColour(shot.clip);
      if (!colour) continue;
      context.fillStyle = colour;
      const length = Math.max(1.5, (width * shot.duration) / duration - 1);
      context.fillRect((width * shot.start) / duration, 4, length, height - 8);
    }
  }

  /** Where each keyframe in view is drawn. Shots too narrow to work in show none. */
  keyMarks(view) {
    const { timeline } = this.#state;
    const marks = [];
    for (const shot of this.#shotsIn(view)) {
      for (const [windowIndex, { keyframes }] of shot.clip.windows.entries()) {
        if (shot.duration * view.scale < 12 + 4 * keyframes.length) continue;
        const gaps = shot.clip.windows.length - 1;
        const y = ROWS.keys.y + ROWS.keys.height / 2 + (windowIndex - gaps / 2) * Math.min(10, 15 / gaps);
        for (const key of keyframes) {
          const frame = this.#state.frameOfKey(key, shot);
          if (frame !== null) marks.push({ shot, windowIndex, frame, y, x: view.xOf(timeline.timeOf(frame)) });
        }
      }
    }
    return marks;
  }

  /** Where each cut in view is drawn, by the `index` of the shot after it. Narrow shots are left to be clicked. */
  cutMarks(view) {
    const { shots } = this.#state.timeline;
    const isWide = (shot) => shot.duration * view.scale >= 16;
    return this.#shotsIn(view)
      .filter((shot) => shot.index > 0 && (isWide(shot) || isWide(shots[shot.index - 1])))
      .map(({ index, start, dissolve }) => ({ index, x: view.xOf(start + dissolve / 2) }));
  }

  /** The texts in view, as `Texts.spansIn` gives them, with a text that runs on over a cut as one. */
  textSpans(view) {
    const shots = this.#shotsIn(view).filter(({ duration }) => duration * view.scale >= 12);
    const spans = [];
    const latest = new Map();
    for (const span of shots.flatMap((shot) => Texts.spansIn(this.#state.track, shot))) {
      const before = latest.get(span.index);
      if (before && !before.ends && !span.starts && span.start < before.end + 1e-3) {
        Object.assign(before, { end: span.end, ends: span.ends, lastShot: span.shot });
      }
      else latest.set(span.index, spans[spans.push({ ...span, lastShot: span.shot }) - 1]);
    }
    // Titles last longer, and so lie under captions.
    return spans.sort((one, other) => !one.text.place - !other.text.place);
  }

  /** Where the in point and the out point are drawn. */
  rangeMarks(view) {
    const { timeline, range } = this.#state;
    return [
      { edge: "first", x: view.xOf(timeline.timeOf(range.first)) },
      { edge: "last", x: view.xOf(timeline.endOf(range.last)) },
    ];
  }

  #shotsIn(view) {
    const { shots } = this.#state.timeline;
    return shots.filter(({ start, duration }) => start < view.end && start + duration > view.start);
  }

  #markColour(clip) {
    if (isUnsure(clip)) return this.#colours.warning;
    return this.#state.isEdited(clip) ? this.#colours.edited : null;
  }

  /** A shot's left and right ends. It meets its neighbour in the middle of a dissolve. */
  #ends(shot) {
    const next = this.#state.timeline.shots[shot.index + 1];
    const start = shot.start + shot.dissolve / 2;
    const end = shot.start + shot.duration - (next?.dissolve ?? 0) / 2;
    return [this.#view.xOf(start), this.#view.xOf(end)];
  }

  #fill(colour, x, y, width, height) {
    this.#context.fillStyle = colour;
    this.#context.fillRect(x, y, width, height);
  }

  #paintRuler() {
    const view = this.#view;
    const steps = TimelinePainter.#tickSteps;
    const step = steps.find((seconds) => seconds * view.scale >= 84) ?? steps.at(-1);
    const end = Math.min(view.end, this.#state.timeline.duration);
    for (let tick = Math.floor(view.start / step); tick * step < end; tick++) {
      const x = Math.round(view.xOf(tick * step));
      this.#fill(this.#colours.line, x, 6, 1, ROWS.ruler.height - 8);
      this.#context.fillStyle = this.#colours.quiet;
      this.#context.fillText(clockTime(tick * step, step < 1 ? 1 : 0), x + 5, 13);
    }
  }

  /** Shots too narrow to tell apart share one filmstrip. */
  #paintCrowd(shots) {
    const [view, { timeline }] = [this.#view, this.#state];
    const { y, height } = ROWS.shots;
    const tile = height * clamp(Rect.aspect(timeline.shots[0].source), 0.5, 2.5);
    const [origin, end] = [view.xOf(0), Math.min(view.width, view.xOf(timeline.duration))];
    for (let x = origin + tile * Math.max(0, Math.floor(-origin / tile)); x < end; x += tile) {
      const time = view.timeAt(x + tile / 2);
      const [shot] = timeline.shotsIn(timeline.frameAt(time));
      const picture = this.#library.thumbnail(shot, time - shot.start);
      const place = { x, y, width: Math.min(tile - 1, end - x), height: height - 8 };
      const rect = Rect.largest(Rect.bounds(shot.source), Rect.aspect(place));
      if (picture) drawRegion(this.#context, picture, shot.source, rect, place);
    }
    for (const shot of shots) {
      const [[left, right], mark] = [this.#ends(shot), this.#markColour(shot.clip)];
      if (mark) this.#fill(mark, left, y + height - 6, Math.max(1.5, right - left), 6);
    }
  }

  #paintShot(shot) {
    const context = this.#context;
    const { y, height } = ROWS.shots;
    const [start, end] = this.#ends(shot);
    const gap = end - start > 6 ? 1 : 0.15;
    const [left, right] = [Math.max(start + gap, -8), Math.min(end - gap, this.#view.width + 8)];
    if (right <= left) return;
    context.save();
    context.beginPath();
    context.roundRect(left, y, right - left, height, 4);
    context.clip();
    this.#fill(this.#colours.raised, left, y, right - left, height);
    this.#paintThumbnails(shot, start, left, right);
    const mark = this.#markColour(shot.clip);
    if (mark) this.#fill(mark, left, y + height - 4, right - left, 4);
    if (right - left > 34) this.#paintLabel(shot, Math.max(0, left), right);
    context.restore();
  }

  #paintThumbnails(shot, start, left, right) {
    const { y, height } = ROWS.shots;
    const tile = height * Rect.aspect(shot.source);
    const first = right - start < tile ? (start + right - tile) / 2 : start + tile * Math.floor((left - start) / tile);
    for (let x = first; x < right; x += tile) {
      const picture = this.#library.thumbnail(shot, this.#view.timeAt(x + tile / 2) - shot.start);
      if (picture) this.#context.drawImage(picture, x, y, tile, height);
    }
  }

  #paintLabel({ clip, index }, left, right) {
    const context = this.#context;
    const unsure = isUnsure(clip);
    const layout = Layouts.of(clip, this.#state.track.output);
    const look = { cam: "face cam", other: "" }[layout] ?? layout.replace("stack", "stack of ");
    const detail = unsure ? (clip.reason ?? "unsure") : layout === "crop" ? "" : look;
    const text = this.#shortened(`${index + 1}`, detail, right - left - 16);
    context.fillStyle = unsure ? this.#colours.warning : "rgb(10 11 13 / 78%)";
    context.beginPath();
    context.roundRect(left + 3, ROWS.shots.y + 3, context.measureText(text).width + 10, 16, 3);
    context.fill();
    context.fillStyle = unsure ? this.#colours.well : this.#colours.text;
    context.fillText(text, left + 8, ROWS.shots.y + 11.5);
  }

  /** A number with as many words of `detail` as fit in `room` pixels. */
  #shortened(number, detail, room) {
    const words = detail.split(" ");
    const text = (count) => `${number}  ${words.slice(0, count).join(" ")}${count < words.length ? "…" : ""}`.trim();
    const count = firstSortedIndex(words.length, (at) => this.#context.measureText(text(at + 1)).width > room);
    return count > 0 ? text(count) : number;
  }

  /** The row stands for the picture's width or height; the band is what the window covers and the line its centre. */
  #paintPath(shot, { row, edge, side }) {
    const [context, view] = [this.#context, this.#view];
    const [start, end] = this.#ends(shot);
    const isWide = end - start > 12;
    const [from, to] = isWide ? [start + 1, end - 1] : [Math.round(start), Math.round(end)];
    const [left, right] = [Math.max(from, 0), Math.min(to, view.width)];
    if (right <= left) return;
    this.#fill(this.#colours.well, left, row.y, right - left, row.height);
    const steps = Math.ceil((right - left) / 2);
    for (const [index, { keyframes }] of shot.clip.windows.entries()) {
      const points = Array.from({ length: steps + 1 }, (_, step) => {
        const x = left + ((right - left) * step) / steps;
        const time = isWide ? view.timeAt(x) - shot.start : shot.duration / 2;
        return { x, rect: windowAt(keyframes, time, shot.source) };
      });
      const trace = (list, share) => {
        for (const { x, rect } of list) {
          context.lineTo(x, row.y + (row.height * (rect[edge] + share * rect[side])) / shot.source[side]);
        }
      };
      context.fillStyle = context.strokeStyle = this.#colours[windowColour(index)];
      context.beginPath();
      trace(points, 0);
      trace(points.toReversed(), 1);
      Object.assign(context, { globalAlpha: isWide ? 0.15 : 0.25 }).fill();
      context.beginPath();
      if (isWide) trace(points, 0.5);
      Object.assign(context, { globalAlpha: 1, lineWidth: 1.5 }).stroke();
    }
  }

  #paintText({ text, index, start, end }) {
    const [context, { y, height }] = [this.#context, ROWS.texts];
    const [left, right] = [start, end].map((time) => clamp(this.#view.xOf(time), -8, this.#view.width + 8));
    const isChosen = index === this.#state.chosenText?.index;
    context.save();
    context.beginPath();
    context.roundRect(left + 0.5, y, Math.max(0.5, right - left - 1), height, 3);
    context.clip();
    this.#fill(this.#colours[isChosen ? "fifth" : text.place ? "raised" : "hover"], left, y, right - left, height);
    context.fillStyle = this.#colours[isChosen ? "well" : "text"];
    if (right - left > 16) context.fillText(text.text.slice(0, 200), Math.max(0, left) + 5, y + height / 2 + 0.5);
    context.restore();
  }

  /** Outlines the shot under the playhead, and tints those that a paste would go to. */
  #paintSelection(shots) {
    const context = this.#context;
    const trace = (shot) => {
      const [left, right] = this.#ends(shot).map((x) => clamp(x, -8, this.#view.width + 8));
      context.roundRect(left + 1, ROWS.shots.y + 0.5, Math.max(1, right - left - 2), ROWS.shots.height - 1, 4);
    };
    context.beginPath();
    for (const shot of shots) if (this.#state.selection.has(shot.index)) trace(shot);
    Object.assign(context, { fillStyle: this.#colours.accent, globalAlpha: 0.3 }).fill();
    Object.assign(context, { strokeStyle: this.#colours.accent, globalAlpha: 1, lineWidth: 2 }).stroke();
    context.beginPath();
    trace(this.#state.shot);
    Object.assign(context, { strokeStyle: this.#colours.text, lineWidth: 1.5 }).stroke();
  }

  /** Dims what lies outside the in and out points, and gives each a bracket to drag. */
  #paintRange() {
    if (!this.#state.isTrimmed) return;
    const [{ width }, height] = [this.#view, ROWS.down.y + ROWS.down.height];
    const [left, right] = this.rangeMarks(this.#view).map(({ x }) => clamp(x, -10, width + 10));
    this.#fill("rgb(16 17 20 / 72%)", 0, 0, Math.max(0, left), height);
    this.#fill("rgb(16 17 20 / 72%)", right, 0, Math.max(0, width - right), height);
    for (const [x, inward] of [[left, 1], [right, -1]]) {
      this.#fill(this.#colours.accent, x, 4, inward, height);
      this.#fill(this.#colours.accent, x, 4, 6 * inward, ROWS.ruler.height - 6);
    }
  }

  #paintKey({ shot, windowIndex, frame, x, y }) {
    const [context, state] = [this.#context, this.#state];
    const isInShot = shot.index === state.shotIndex;
    const isChosen = isInShot && !state.isPlaying && frame === state.frame && windowIndex === state.windowIndex;
    const radius = isChosen ? 6 : 4.5;
    context.beginPath();
    for (const [across, down] of [[-1, 0], [0, -1], [1, 0], [0, 1]]) {
      context.lineTo(x + across * radius, y + down * radius);
    }
    context.globalAlpha = isInShot ? 1 : 0.45;
    context.fillStyle = this.#colours[isChosen ? "text" : windowColour(windowIndex)];
    context.fill();
    context.globalAlpha = 1;
  }
}
