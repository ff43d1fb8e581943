// The three ways to fill the output, and how to put a shot into each.

const Layouts = {
  of(clip, output) {
    if (clip.windows.length > 1) return "split";
    const { place } = clip.windows[0];
    return place.width >= output.width && place.height >= output.height ? "crop" : "fit";
  },

  /** One window that fills the output, as large as the picture allows and centred where `shown` is. */
  crop(source, output, shown) {
    const { width, height } = Rect.largest(Rect.bounds(source), Rect.aspect(output));
    const keyframes = Keys.held(Rect.around(Rect.centre(shown), width, height), source);
    return [{ place: Rect.bounds(output), keyframes }];
  },

  /** The whole picture, less the sliver that lets its place fall on even pixels. */
  fit(source, output) {
    const exact = Rect.largest(Rect.bounds(output), Rect.aspect(source));
    const [x, y] = [exact.x, exact.y].map((margin) => 2 * Math.floor(margin / 2));
    const place = { x, y, width: output.width - 2 * x, height: output.height - 2 * y };
    return [{ place, keyframes: Keys.held(Rect.largest(Rect.bounds(source), Rect.aspect(place)), source) }];
  },

  /** The picture's two halves: stacked, or side by side in a wide output. */
  split(source, output) {
    const halves = (size, isStacked) => {
      const [start, length] = isStacked ? ["y", "height"] : ["x", "width"];
      const half = 2 * Math.round(size[length] / 4);
      const whole = Rect.bounds(size);
      return [{ ...whole, [length]: half }, { ...whole, [start]: half, [length]: size[length] - half }];
    };
    const parts = halves(source, source.height > source.width);
    return halves(output, output.height >= output.width).map((place, index) => ({
      place,
      keyframes: Keys.held(Rect.largest(parts[index], Rect.aspect(place)), source),
    }));
  },
};
