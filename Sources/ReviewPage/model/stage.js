// Frames one shot: puts its windows on its subjects, in any layout. Each answer is the clip's new list of windows,
// with its band of subtitles, if it has one, unchanged at the end.

class Stage {
  // The two that are not private are those of Weights.swift, and a test holds them so.
  /** The share of a stacked window's shorter side that a head usually takes, and the most that it may. */
  static usualHead = 0.42;
  static #largestHead = 0.7;
  /** The share of the output's height that a face cam gets, and the most of the picture that one covers. */
  static camHeight = 0.36;
  static #largestCam = 0.3;

  #shot;
  #cast;
  #output;
  #time;
  #end;
  #band;
  /**
   * The windows but for the band, the part of the output that they share, and the part of the source that they may
   * show.
   */
  windows;
  #area;
  #picture;

  /** `time` is the playhead's, in the shot. */
  constructor(shot, cast, timeline, output, time = 0) {
    [this.#shot, this.#cast, this.#output, this.#time] = [shot, cast, output, time];
    this.#end = timeline.clipTime(shot.last, shot);
    ({ windows: this.windows, band: this.#band, area: this.#area } = Layouts.parts(shot.clip, output));
    this.#picture = this.#band ? Stage.#clearOf(this.#band.keyframes[0], cast.picture) : cast.picture;
  }

  get layout() {
    return Layouts.of(this.#shot.clip, this.#output);
  }

  get isStack() {
    return Layouts.isStack(this.windows, this.#area);
  }

  hasRoomFor(count) {
    return count <= Layouts.tallestStack && Math.min(this.#area.width, this.#area.height) >= 4 * count;
  }

  /** The shot in another layout. A crop goes to whoever window `chosen` is on. */
  laidOut(layout, chosen) {
    if (layout === "fit") return this.#whole([this.#fitted()]);
    if (layout === "cam") return this.#whole(this.#withCam());
    if (layout !== "crop") return this.#whole(this.#stack(Number(layout.replace("stack", ""))));
    const subject = (this.layout !== "fit" && this.#subjectOf(chosen)) || this.#cast.subjects[0];
    if (subject) return this.#whole([this.#crop(subject, 1)]);
    return this.#whole([this.#held(this.#area, this.#picture, Rect.centre(this.#rectOf(chosen)))]);
  }

  /** With window `chosen` on `subject`. In a stack, a window that had the subject takes the one that is given up. */
  following(subject, chosen) {
    const { windows, layout } = this;
    const index = chosen < windows.length ? chosen : 0;
    if (layout === "fit") return this.#whole([this.#crop(subject, 1)]);
    if (layout === "crop") return this.#whole([this.#crop(subject, this.#zoom())]);
    if (layout === "cam" && index === 0) {
      return this.#whole([this.#main(windows[0].place, this.#rectOf(1), subject), windows[1]]);
    }
    const [given, other] = [this.#subjectOf(index), windows.findIndex((_, at) => this.#subjectOf(at) === subject)];
    const changed = windows.with(index, this.#seated(subject, windows[index].place));
    if (this.isStack && given && given !== subject && other >= 0) {
      changed[other] = this.#seated(given, windows[other].place);
    }
    return this.#whole(changed);
  }

  /** The stack with one more window, on the leading subject who has none or else on the middle. */
  adding() {
    const places = Layouts.cells(this.#area, this.windows.length + 1);
    const shown = this.windows.flatMap((_, index) => this.#subjectOf(index) ?? []);
    const subject = this.#cast.leaders(shown.length + 1, shown)[shown.length];
    const added = subject ? this.#seated(subject, places.at(-1)) : this.#held(places.at(-1), this.#picture);
    return this.#whole([...this.#placed(this.windows, places), added]);
  }

  /**
   * Without window `index`, which may be the band. A stack closes up; in other layouts the rest stay where they are.
   */
  removing(index) {
    const isBand = index === this.windows.length;
    const rest = this.windows.toSpliced(index, 1);
    const closes = this.isStack || (this.layout === "cam" && !isBand);
    const area = isBand ? Rect.bounds(this.#output) : this.#area;
    const windows = closes ? this.#placed(rest, Layouts.cells(area, rest.length)) : rest;
    return isBand ? windows : this.#whole(windows);
  }

  /**
   * The framing as it can be given to other shots. A photo's move goes with it; a video's belongs to its own action.
   */
  copied() {
    const { source, length, clip } = this.#shot;
    const windows = this.windows.map((window, index) => ({
      place: window.place,
      keyframes: source.isStill ? window.keyframes : Keys.held(this.#rectOf(index), source),
    }));
    return { windows, source, length, area: this.#area, picture: this.#picture, background: clip.background };
  }

  /** The shot with a framing that was copied from another. */
  pasted(copy) {
    const { source, length } = this.#shot;
    const isAlike = Rect.isSame(copy.area, this.#area) && Rect.isSame(Rect.bounds(copy.source), Rect.bounds(source));
    return this.#whole(copy.windows.map(({ place, keyframes }) => {
      const keys = Keys.stretched(keyframes, length / copy.length);
      if (isAlike) return { place, keyframes: keys };
      const moved = keys.map((key) => ({ ...key, ...Rect.mapped(key, copy.picture, this.#picture) }));
      return Layouts.reshaped(
        { keyframes: moved },
        Rect.snapped(Rect.mapped(place, copy.area, this.#area)),
        this.#picture,
        source,
      );
    }));
  }

  /** The larger part of `picture` above or below its subtitles, unless they leave too little. */
  static #clearOf(subtitles, picture) {
    const [, , ...parts] = Rect.beside(subtitles, picture);
    const part = best(parts, Rect.area);
    return part.height > picture.height / 2 ? part : picture;
  }

  get #times() {
    return Following.times(this.#end);
  }

  #whole(windows) {
    return this.#band ? [...windows, this.#band] : windows;
  }

  #rectOf(index) {
    return windowAt((this.windows[index] ?? this.windows[0]).keyframes, this.#time, this.#shot.source);
  }

  #subjectOf(index) {
    return this.#cast.shownIn(this.#rectOf(index), this.#time);
  }

  #placed(windows, places) {
    return windows.map((window, index) => Layouts.reshaped(window, places[index], this.#picture, this.#shot.source));
  }

  /** The smallest panel that holds `rect`, or else the picture. */
  #boundsOf(rect) {
    const holding = this.#cast.panels.filter((panel) => Rect.shareInside(rect, panel) > 0.8);
    const panel = Rect.common(best(holding, (panel) => -Rect.area(panel)) ?? this.#picture, this.#picture);
    return Math.min(panel.width, panel.height) >= Keys.smallestSide ? panel : this.#picture;
  }

  /** Where a subject usually is, so that a window's size does not depend on the moment of the click. */
  #usual(subject) {
    const figures = this.#cast.figures(subject, this.#times);
    const usual = (part) =>
      figures.every((figure) => figure[part]) &&
      Rect.from((field) => median(figures.map((figure) => figure[part][field])));
    return { body: usual("body"), head: usual("head"), core: usual("core") };
  }

  /** A crop's size beside the largest that it could have, which lasts when it goes to someone else. */
  #zoom() {
    const rect = this.#rectOf(0);
    return Math.min(1, rect.width / Rect.largest(this.#boundsOf(rect), Rect.aspect(rect)).width);
  }

  #held(place, bounds, centre = Rect.centre(bounds)) {
    const { width, height } = Rect.largest(bounds, Rect.aspect(place));
    return { place, keyframes: Keys.held(Rect.within(Rect.around(centre, width, height), bounds), this.#shot.source) };
  }

  #moving(subject, place, bounds, zoom) {
    const size = Rect.scaled(Rect.largest(bounds, Rect.aspect(place)), zoom);
    const figures = this.#cast.figures(subject, this.#times);
    return { place, keyframes: Following.keys(figures, this.#times, size, bounds, this.#shot.source) };
  }

  #crop(subject, zoom) {
    return this.#moving(subject, this.#area, this.#boundsOf(this.#usual(subject).core), zoom);
  }

  /** One of several windows: close enough to keep neighbours out, and never closer than a crop would be. */
  #seated(subject, place) {
    const { body, head, core } = this.#usual(subject);
    const bounds = this.#boundsOf(core);
    const largest = Rect.largest(bounds, Rect.aspect(place));
    const side = Math.min(largest.width, largest.height);
    const heads = this.#cast.at(this.#time).flatMap(
      (other) => (other !== subject && this.#cast.figure(other, this.#time).head) || [],
    );
    const elbows = heads.filter((other) => Rect.shareInside(other, core) < 0.5 && Rect.shareInside(other, bounds) > 0.5)
      .map((other) => Math.abs(Rect.centre(other).x - Rect.centre(core).x) - other.width / 2);
    const holding = 1.15 * Math.max(body.width / largest.width, body.height / largest.height);
    const wanted =
      head ? Math.min(head.height / Stage.usualHead / side, (2 * Math.min(...elbows)) / largest.width) : holding;
    const asCrop =
      (Rect.largest(bounds, Rect.aspect(this.#area)).height * place.height) / this.#area.height / largest.height;
    const closest = Math.max(asCrop, head ? head.height / Stage.#largestHead / side : 0);
    return this.#moving(subject, place, bounds, Math.min(1, Math.max(wanted, closest)));
  }

  /**
   * The leading subjects in reading order. Where there are too few, the emptiest parts of the picture make up the
   * number.
   */
  #stack(count) {
    const [picture, places] = [this.#picture, Layouts.cells(this.#area, count)];
    const seats = this.#cast.leaders(count).map((subject) => ({ subject, core: this.#usual(subject).core }));
    const parts = Layouts.cells(picture, count).map((core) => ({ core }));
    const crowding = (part) => seats.filter(({ core }) => Rect.holds(part.core, Rect.centre(core))).length;
    const spare = parts.toSorted((one, other) => crowding(one) - crowding(other)).slice(0, count - seats.length);
    const row = ({ subject, core }) => (subject ? this.#boundsOf(core) : core);
    const order = (one, other) => {
      const drop = Rect.centre(row(one)).y - Rect.centre(row(other)).y;
      const isAbove = Math.abs(drop) > 0.8 * Math.min(row(one).height, row(other).height);
      return isAbove ? drop : Rect.centre(one.core).x - Rect.centre(other.core).x;
    };
    return [...seats, ...spare].sort(order).map(({ subject, core }, index) =>
      subject ? this.#seated(subject, places[index]) : this.#held(places[index], core));
  }

  /** The whole picture, less the sliver that lets its place fall on even pixels. */
  #fitted() {
    const [area, exact] = [this.#area, Rect.largest(this.#area, Rect.aspect(this.#picture))];
    const [x, y] = [exact.x - area.x, exact.y - area.y].map((margin) => 2 * Math.floor(margin / 2));
    return this.#held(
      { x: area.x + x, y: area.y + y, width: area.width - 2 * x, height: area.height - 2 * y },
      this.#picture,
    );
  }

  /** The main picture, and over it or beside it the face in a small panel, or else the leading subject. */
  #withCam() {
    const area = this.#area;
    const [edge, side] = Rect.aspect(area) > 1.2 ? ["x", "width"] : ["y", "height"];
    const length = Math.max(2, even(Stage.camHeight * area[side]));
    const top = { ...area, [side]: length };
    const rest = { ...area, [edge]: area[edge] + length, [side]: area[side] - length };
    const isSmall = (panel) => Rect.area(panel) < Stage.#largestCam * Rect.area(this.#picture);
    const faces = this.#cast.subjects.filter(({ hasFace }) => hasFace);
    const boxed = faces.find((subject) => isSmall(this.#boundsOf(this.#usual(subject).core)));
    const panel = boxed ? this.#boundsOf(this.#usual(boxed).core) : this.#cast.panels.find(isSmall);
    const corner = { ...Rect.times(this.#picture, 1 / 3), x: this.#picture.x, y: this.#picture.y };
    const cam = boxed || (!panel && faces[0]) ? this.#seated(boxed ?? faces[0], top) : this.#held(top, panel ?? corner);
    return [this.#main(rest, panel ?? cam.keyframes[0]), cam];
  }

  /**
   * The main picture is taken from beside the cam, so that nobody shows twice. With no subject it rests near the
   * middle.
   */
  #main(place, cam, subject) {
    const sides = Rect.beside(cam, this.#picture).filter((side) => Rect.area(side) > 0.4 * Rect.area(this.#picture));
    const allowed = subject ? sides.filter((side) => Rect.shareInside(this.#usual(subject).core, side) > 0.8) : sides;
    const bounds = best(allowed, (side) => Rect.largest(side, Rect.aspect(place)).width) ?? this.#picture;
    return subject ? this.#moving(subject, place, bounds, 1) : this.#held(place, bounds, Rect.centre(this.#picture));
  }
}
