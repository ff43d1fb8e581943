// The source with its windows drawn on it, which the user drags and resizes.

class SourceView {
  #state;
  #editor;
  #library;
  #frame = byId("source-frame");
  #canvas = byId("source-canvas");
  #heat = document.createElement("canvas");
  #boxes = [];
  #markers;
  #stops;
  /** The subject under the pointer, which is outlined. */
  #hovered;
  #drawnSource = null;

  constructor(state, editor, library) {
    [this.#state, this.#editor, this.#library] = [state, editor, library];
    this.#markers = new SubjectMarkers(state, editor, (press, subject) => this.#press(press, subject));
    this.#stops = new StopMarkers(state, editor, (event) => this.#pointOf(event));
    byId("source-overlay").addEventListener("pointerdown", (press) => this.#press(press, this.#subjectAt(press)));
    for (const type of ["pointermove", "pointerleave"]) {
      this.#frame.addEventListener(type, (event) => this.#hover(event));
    }
    byId("relink").addEventListener("change", ({ target }) => {
      if (target.files.length > 0) library.relink(state.shot.source, target.files[0]);
      state.set({});
    });
  }

  draw() {
    const { layer, shot, timeline } = this.#state;
    const { source } = shot;
    const { name, video } = this.#library.entry(source);
    this.#frame.style.setProperty("--aspect", Rect.aspect(source));
    setText(byId("source-name"), name);
    setText(byId("source-size"), `${source.width} × ${source.height}${video?.isProxy ? " · proxy" : ""}`);
    byId("missing").hidden = !this.#library.feed(shot, timeline)?.hasFailed;
    setText(byId("missing-name"), video?.name ?? "");
    this.#drawPicture(layer);
    this.#drawOverlay(layer);
    this.#placeBoxes(layer);
    this.#markers.draw();
    this.#stops.draw();
  }

  /** While a frame is on its way the last one stays, unless it was of another source. */
  #drawPicture(layer) {
    const { source } = layer.shot;
    const exact = this.#library.picture(layer, this.#state.timeline);
    if (!exact && this.#drawnSource === source.id) return;
    const picture = exact ?? this.#library.thumbnail(layer.shot, layer.time);
    const context = sharpContext(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    context.clearRect(0, 0, width, height);
    if (picture) context.drawImage(picture, 0, 0, width, height);
    this.#drawnSource = exact ? source.id : null;
  }

  #drawOverlay(layer) {
    const { source } = layer.shot;
    const context = sharpContext(byId("source-overlay"));
    const { clientWidth: width, clientHeight: height } = context.canvas;
    context.clearRect(0, 0, width, height);
    context.fillStyle = "rgb(8 9 11 / 45%)";
    context.fillRect(0, 0, width, height);
    for (const rect of layer.rects) context.clearRect(...Object.values(Rect.times(rect, width / source.width)));
    const heat = this.#state.showsHeat && heatPicture(this.#heat, this.#library.entry(source).heat, layer);
    context.imageSmoothingQuality = "high";
    if (heat) context.drawImage(heat, 0, 0, width, height);
    const { cast } = this.#state;
    if (!cast.at(layer.time).includes(this.#hovered)) return;
    context.beginPath();
    context.roundRect(
      ...Object.values(Rect.times(cast.figure(this.#hovered, layer.time).body, width / source.width)),
      8,
    );
    Object.assign(context, { strokeStyle: "white", lineWidth: 1.5 }).stroke();
  }

  #addBox() {
    const [box, index] = [fromTemplate("window-box"), this.#boxes.length];
    box.dataset.number = index + 1;
    box.ariaLabel = `Window ${index + 1}. Move it with W, A, S and D, and resize it with Q and E.`;
    box.style.setProperty("--colour", `var(--${windowColour(index)})`);
    box.addEventListener("pointerdown", (press) => this.#pressWindow(press, index));
    box.addEventListener("focus", () => this.#state.set({ windowIndex: index }));
    byId("missing").before(box);
    this.#boxes.push(box);
  }

  #placeBoxes({ rects, shot: { source } }) {
    while (this.#boxes.length < rects.length) this.#addBox();
    const chosen = this.#state.windowIndex;
    // A window that is much smaller than the chosen one lies over it, or it could not be clicked.
    const level = (rect) => (rect.width * rect.height < 0.7 * rects[chosen].width * rects[chosen].height ? 2 : 0);
    for (const [index, box] of this.#boxes.entries()) {
      const rect = rects[index];
      box.hidden = !rect;
      if (!rect) continue;
      placeOver(box, rect, source);
      box.style.zIndex = index === chosen ? 1 : level(rect);
      box.classList.toggle("chosen", index === chosen);
      box.classList.toggle("paired", rects.length > 1);
    }
  }

  #pointOf({ clientX, clientY }) {
    const { left, top, width } = this.#frame.getBoundingClientRect();
    const scale = this.#state.shot.source.width / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  /** Inside a window only a subject's marker counts, so that a click can choose the window. */
  #subjectAt(event) {
    if (event.target.id === "source-overlay") return this.#markers.at(this.#pointOf(event));
    return this.#markers.subjectOf(event.target);
  }

  #hover(event) {
    const subject = event.buttons === 0 ? this.#subjectAt(event) : undefined;
    if (subject === this.#hovered) return;
    this.#hovered = subject;
    byId("source-overlay").style.cursor = subject ? "pointer" : "";
    this.#drawOverlay(this.#state.layer);
  }

  /** A click follows the subject, and a drag that begins inside the chosen window moves that. */
  #press(press, subject) {
    if (press.button !== 0 || !subject) return;
    this.#state.set({ isPlaying: false });
    const onMove = Rect.holds(this.#state.rect, this.#pointOf(press)) ? this.#beginDrag() : () => {};
    followDrag(press, onMove, () => this.#editor.follow(subject));
  }

  #pressWindow(press, windowIndex) {
    if (press.button !== 0) return;
    // A fitted window covers everyone, so there a click anywhere on someone counts.
    const subject = this.#state.stage.layout === "fit" && windowIndex === 0 && this.#markers.at(this.#pointOf(press));
    this.#state.set({ windowIndex, isPlaying: false });
    followDrag(press, this.#beginDrag(press.target.dataset.corner), () => subject && this.#editor.follow(subject));
  }

  #beginDrag(corner) {
    const { rect, shot: { source } } = this.#state;
    const scale = source.width / this.#frame.getBoundingClientRect().width;
    const move = this.#editor.beginMove();
    return ({ across, down }) => {
      const [x, y] = [across * scale, down * scale];
      move(corner ? SourceView.#resized(rect, corner, x, y, source) : { ...rect, x: rect.x + x, y: rect.y + y });
    };
  }

  /** `rect` with one corner pulled along its diagonal and the opposite one kept in place. */
  static #resized(rect, corner, across, down, source) {
    const [isLeft, isTop] = [corner.includes("left"), corner.includes("top")];
    const pull = (isLeft ? -across : across) * rect.width + (isTop ? -down : down) * rect.height;
    const zoom = clamp(
      1 + pull / (rect.width ** 2 + rect.height ** 2),
      Keys.smallestSide / Math.min(rect.width, rect.height),
      Math.min(source.width / rect.width, source.height / rect.height),
    );
    const [width, height] = [rect.width * zoom, rect.height * zoom];
    const [x, y] = [isLeft ? rect.x + rect.width - width : rect.x, isTop ? rect.y + rect.height - height : rect.y];
    return { x, y, width, height };
  }
}
