// The output as the renderer would draw it.

class ResultView {
  #state;
  #library;
  #canvas = byId("result-canvas");
  #layerCanvas = document.createElement("canvas");
  #blurCanvas = document.createElement("canvas");

  constructor(state, library) {
    [this.#state, this.#library] = [state, library];
    const { output } = state.track;
    document.body.style.setProperty("--result-aspect", Rect.aspect(output));
    document.body.classList.toggle("tall", Rect.aspect(output) < 0.9);
    setText(byId("result-size"), `${output.width} × ${output.height}`);
  }

  draw() {
    const { timeline, frame, track, layer, isPlaying, isAtEdit, keyIndex, isEnlarged } = this.#state;
    document.body.classList.toggle("enlarged", isEnlarged);
    // Keys often lie where a fade is black or a dissolve hides the shot, so one that is being edited is shown plain.
    const played = timeline.layers(frame);
    const isPlain = !isPlaying && (isAtEdit || keyIndex >= 0) && (played.length > 1 || layer.brightness < 1);
    const layers = isPlain ? [{ ...layer, opacity: 1, brightness: 1 }] : played;
    const pictures = layers.map((shown) => this.#library.picture(shown, timeline));
    byId("result-frame").ariaBusy = pictures.includes(null);
    if (pictures.includes(null)) return;
    byId("plain-note").hidden = !isPlain;
    const context = sharpContext(this.#canvas);
    context.resetTransform();
    for (const [index, shown] of layers.entries()) {
      context.globalAlpha = shown.opacity;
      context.drawImage(this.#compose(shown, pictures[index]), 0, 0);
    }
    context.globalAlpha = 1;
    context.scale(this.#canvas.width / track.output.width, this.#canvas.height / track.output.height);
    Lettering.draw(context, this.#state.shownTexts, played.at(-1).shot.clip, track);
  }

  #compose({ shot: { clip, source }, rects, brightness }, picture) {
    const { output } = this.#state.track;
    const { width, height } = this.#canvas;
    const context = Object.assign(this.#layerCanvas, { width, height }).getContext("2d");
    context.scale(width / output.width, height / output.height);
    const fill = (colour) => {
      context.fillStyle = colour;
      context.fillRect(0, 0, output.width, output.height);
    };
    const background = clip.background ?? "blur";
    fill(background === "blur" ? "black" : background);
    if (background === "blur" && Layouts.showsBackground(clip, output)) {
      this.#drawBlurred(context, picture, source, Rect.largest(rects[0], Rect.aspect(output)));
      fill("rgb(0 0 0 / 30%)");
    }
    for (const [index, { place }] of clip.windows.entries()) drawRegion(context, picture, source, rects[index], place);
    if (brightness < 1) fill(`rgb(0 0 0 / ${1 - brightness})`);
    return this.#layerCanvas;
  }

  /** Blurs by shrinking and enlarging, which every browser can do at the speed of playback. */
  #drawBlurred(context, picture, source, rect) {
    const { output } = this.#state.track;
    const scale = 28 / Math.max(output.width, output.height);
    const size = { width: Math.ceil(output.width * scale), height: Math.ceil(output.height * scale) };
    const small = Object.assign(this.#blurCanvas, size).getContext("2d");
    small.imageSmoothingQuality = context.imageSmoothingQuality = "high";
    drawRegion(small, picture, source, rect, Rect.bounds(size));
    context.drawImage(this.#blurCanvas, 0, 0, output.width, output.height);
    context.imageSmoothingQuality = "low";
  }
}
