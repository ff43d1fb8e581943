// What the user can do to the shot under the playhead. No change reaches into another shot.

class Editor {
  #state;

  constructor(state) {
    this.#state = state;
  }

  /**
   * Starts a move or resize of the chosen window, and returns a function that puts it at a rectangle.
   * Each call starts again from the path as it was, so that keys pressed against an edge come back.
   */
  beginMove(gesture = Symbol()) {
    const { keys, keyIndex, layer, rect: from, movesWholePath } = this.#state;
    const { source } = layer.shot;
    const keysFor = (rect) => {
      if (movesWholePath || keys.length === 1) return Keys.carried(keys, from, rect, source);
      if (keyIndex < 0) return Keys.adding(keys, layer.time, rect, source);
      return Keys.changing(keys, keyIndex, rect);
    };
    return (wanted) => {
      const [rect, shown] = [Keys.tidy(wanted, source), this.#state.rect];
      const hasMoved = Rect.fields.some((field) => Math.abs(rect[field] - shown[field]) > 0.002);
      if (hasMoved) this.#setKeys(keysFor(rect), { gesture });
    };
  }

  /** Moves the window by pixels of the source and scales it. A run of nudges on one frame is undone as one. */
  nudge({ across = 0, down = 0, zoom = 1 }) {
    const { rect, frame, windowIndex } = this.#state;
    const move = this.beginMove(`nudge ${frame} ${windowIndex}`);
    move(Rect.scaled({ ...rect, x: rect.x + across, y: rect.y + down }, zoom));
  }

  /** Starts to slide the key under the playhead, and returns a function that takes it towards a frame. */
  beginRetime() {
    const { keys, keyIndex, shot, timeline } = this.#state;
    const gesture = Symbol();
    const beside = (step) => (keys[keyIndex + step] ? this.#state.frameOfKey(keys[keyIndex + step], shot) : null);
    const [earliest, latest] = [(beside(-1) ?? shot.first - 1) + 1, (beside(1) ?? shot.last + 1) - 1];
    return (wanted) => {
      const frame = clamp(wanted, earliest, latest);
      if (frame === this.#state.frame || earliest > latest) return;
      const time = rounded(timeline.clipTime(frame, shot), 6);
      this.#setKeys(Keys.changing(keys, keyIndex, { time }), { gesture, frame });
    };
  }

  addKey() {
    const { keys, layer, rect, shot } = this.#state;
    this.#setKeys(Keys.adding(keys, layer.time, rect, shot.source));
  }

  deleteKey() {
    this.#setKeys(this.#state.keys.toSpliced(this.#state.keyIndex, 1));
  }

  /** The key whose interpolation is in force: the one under the playhead or the one before, unless it is the last. */
  get leadingKeyIndex() {
    const { keys, keyIndex, layer } = this.#state;
    const index = keyIndex >= 0 ? keyIndex : keys.findLastIndex((key) => key.time <= layer.time);
    return index < keys.length - 1 ? index : -1;
  }

  setInterpolation(interpolation) {
    this.#setKeys(Keys.changing(this.#state.keys, this.leadingKeyIndex, { interpolation }));
  }

  holdStill() {
    const { shot, layer } = this.#state;
    const held = (window, index) => ({ ...window, keyframes: Keys.held(layer.rects[index], shot.source) });
    this.#reframe({ windows: shot.clip.windows.map(held) });
  }

  /** Puts the chosen window on a subject, whom it follows through the shot. */
  follow(subject) {
    this.#arrange(this.#state.stage.following(subject, this.#state.windowIndex));
  }

  setLayout(layout) {
    const { stage, windowIndex } = this.#state;
    if (layout === stage.layout) return;
    const windows = stage.laidOut(layout, windowIndex);
    this.#state.windowIndex = 0;
    this.#arrange(windows);
  }

  /** Only a stack has an obvious place for one more. */
  get canAddWindow() {
    const { stage } = this.#state;
    return stage.isStack && stage.hasRoomFor(stage.windows.length + 1);
  }

  /** Adds a window to the stack, and chooses it. */
  addWindow() {
    const { stage } = this.#state;
    this.#arrange(stage.adding());
    this.#state.set({ windowIndex: stage.windows.length });
  }

  /** One window must stay, besides any band of subtitles. */
  get canRemoveWindow() {
    const { stage, windowIndex } = this.#state;
    return stage.windows.length > 1 || windowIndex > 0;
  }

  removeWindow() {
    this.#arrange(this.#state.stage.removing(this.#state.windowIndex));
  }

  setBackground(background) {
    this.#state.replaceShot([{ ...this.#state.shot.clip, background }]);
  }

  /** Takes the framing as it is, so that the shot is no longer marked. */
  accept() {
    this.#reframe({});
  }

  /** Both halves must have a frame, and room for their dissolve and fade. */
  get canSplit() {
    const { shot, layer, timeline, frame } = this.#state;
    const [before, after] = this.#roomNeeded();
    const time = this.#splitTime();
    const leavesFrames = frame > shot.first && (shot.source.isStill || layer.sourceFrame > shot.startFrame);
    return leavesFrames && timeline.shotsIn(frame).length === 1 && time >= before && shot.length - time >= after;
  }

  /** Makes two shots that together show exactly what the one did. */
  split() {
    const { shot, layer, shotIndex } = this.#state;
    const time = this.#splitTime();
    const part = (start, end) =>
      shot.clip.windows.map((window) => ({ ...window, keyframes: Keys.within(window.keyframes, start, end) }));
    const { fadeOut, ...head } = { ...shot.clip, windows: part(0, time) };
    const { fadeIn, dissolve, ...tail } = { ...shot.clip, windows: part(time, shot.length) };
    if (shot.source.isStill) [head.duration, tail.duration] = [rounded(time, 6), rounded(shot.length - time, 6)];
    else head.endFrame = tail.startFrame = layer.sourceFrame;
    this.#state.replaceShot([head, tail], { shotIndex: shotIndex + 1 });
  }

  /** The shortest that the current photo may be. */
  get shortestDuration() {
    const [before, after] = this.#roomNeeded();
    return Math.ceil((before + after + this.#state.timeline.rate.seconds(1)) * 10) / 10;
  }

  /** Gives a photo another length, over which it makes the same move. */
  setDuration(seconds) {
    const { shot, frame, timeline } = this.#state;
    const clip = Cuts.lasting(shot, clamp(seconds, this.shortestDuration, 3600));
    const factor = clip.duration / shot.length;
    const offset = Math.min(Math.floor((frame - shot.first) * factor), timeline.rate.frames(clip.duration) - 2);
    this.#state.replaceShot([clip], { ...this.#stretching(factor), frame: shot.first + Math.max(0, offset) });
  }

  get canHaveStops() {
    const { source, clip } = this.#state.shot;
    return source.isStill && clip.windows.length === 1;
  }

  get stops() {
    return Stops.of(this.#state.keys);
  }

  /** Adds a last stop on a point of the photo, and goes to it. */
  addStop(point) {
    this.#visit([...this.stops, Stops.on(point, this.#state.shot)]);
  }

  removeStop(index) {
    this.#visit(this.stops.toSpliced(index, 1));
  }

  /** Makes the camera visit `stops`, in a longer photo if they would be hurried. Each name stays with its stop. */
  #visit(stops) {
    const { shot, timeline, track } = this.#state;
    const hidden = this.#roomNeeded().map((seconds) => seconds / 2);
    const length = Math.max(shot.length, rounded(hidden[0] + Stops.leastSeconds(stops.length) + hidden[1], 6));
    const keyframes = Stops.path(stops.map(({ rect }) => rect), shot, length, hidden);
    const [before, after] = [this.stops, Stops.of(keyframes)];
    const { marks, texts: stretched } = this.#stretching(length / shot.length);
    const texts = stretched?.flatMap((text, index) => {
      const { start, end, source, place } = track.texts[index];
      const stop = best(before, (own) => Math.min(end, own.end) - Math.max(start, own.start));
      if (source !== shot.source.id || !place || !stop) return text;
      const now = after[stops.findIndex((own) => own.start === stop.start)];
      return now ? { ...text, start: Math.max(now.start, hidden[0]), end: Math.min(now.end, length - hidden[1]) } : [];
    });
    const frame = shot.first + timeline.rate.frames(Math.max(after.at(-1)?.start ?? 0, 2 * hidden[0]));
    const windows = [{ ...shot.clip.windows[0], keyframes }];
    this.#reframe({ duration: length, windows }, { marks, texts, frame });
  }

  /** The in and out points and the texts, on the pictures that they were on, in a photo `factor` times as long. */
  #stretching(factor) {
    const { shot, timeline, track, marks } = this.#state;
    const shifted = (mark) => mark + Math.round((factor - 1) * (clamp(mark, shot.first, shot.last + 1) - shot.first));
    return {
      marks: Object.fromEntries(Object.entries(marks).map(([edge, mark]) => [edge, shifted(mark)])),
      texts: Texts.stretched(track.texts, timeline, shot, factor),
    };
  }

  #splitTime() {
    const { shot, layer } = this.#state;
    return shot.source.isStill ? layer.time : shot.source.timeOf(layer.sourceFrame) - shot.sourceStart;
  }

  /** The seconds that dissolves and fades take at the shot's start and at its end. */
  #roomNeeded() {
    const { shot, timeline } = this.#state;
    const { fadeIn = 0, fadeOut = 0 } = shot.clip;
    return [Math.max(shot.dissolve, fadeIn), Math.max(timeline.shots[shot.index + 1]?.dissolve ?? 0, fadeOut)];
  }

  /** Gives the shot new windows. Its captions move if the windows' places have. */
  #arrange(windows) {
    const { shot: { clip }, track } = this.#state;
    const places = (list) => JSON.stringify(list.map(({ place }) => Rect.fields.map((field) => place[field])));
    const hasCaptions = clip.captionPlace || track.texts?.some(({ place }) => !place);
    const movesCaptions = hasCaptions && places(windows) !== places(clip.windows);
    this.#reframe({ windows, ...(movesCaptions && { captionPlace: Texts.placeIn({ windows }, track.output) }) });
  }

  #setKeys(keyframes, options) {
    const { shot, windowIndex } = this.#state;
    const { windows } = shot.clip;
    this.#reframe({ windows: windows.with(windowIndex, { ...windows[windowIndex], keyframes }) }, options);
  }

  /** The plan's confidence and reason no longer describe a framing that the user has chosen. */
  #reframe(change, options) {
    const { confidence, reason, ...clip } = this.#state.shot.clip;
    this.#state.replaceShot([{ ...clip, ...change }], options);
  }
}
