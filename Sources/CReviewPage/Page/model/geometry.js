// Arithmetic on numbers and rectangles, as in RostrumCore's Numbers.swift and Rectangle.swift.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const ramp = (value, from, to) => clamp((value - from) / (to - from), 0, 1);
const smoothStep = (u) => u * u * (3 - 2 * u);
const rounded = (value, places) => Math.round(value * 10 ** places) / 10 ** places;

/** The first index below `count` that passes `test`, which fails before it and passes after; else `count`. */
function firstSortedIndex(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the value nearest to `time` among `count` rising values. */
function nearestIndex(count, timeOf, time) {
  const after = Math.min(count - 1, firstSortedIndex(count, (index) => timeOf(index) >= time));
  return after > 0 && time - timeOf(after - 1) < timeOf(after) - time ? after - 1 : after;
}

const Rect = {
  fields: ["x", "y", "width", "height"],

  from: (valueOf) => ({ x: valueOf("x"), y: valueOf("y"), width: valueOf("width"), height: valueOf("height") }),
  bounds: (size) => ({ x: 0, y: 0, width: size.width, height: size.height }),
  around: (centre, width, height) => ({ x: centre.x - width / 2, y: centre.y - height / 2, width, height }),
  centre: (rect) => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 }),
  aspect: (rect) => rect.width / rect.height,
  mixed: (from, to, amount) => Rect.from((field) => from[field] + (to[field] - from[field]) * amount),
  scaled: (rect, factor) => Rect.around(Rect.centre(rect), rect.width * factor, rect.height * factor),
  times: (rect, factor) => Rect.from((field) => rect[field] * factor),

  /** The largest centred rectangle of this width over height that `rect` holds. */
  largest(rect, aspect) {
    const width = Math.min(rect.width, rect.height * aspect);
    return Rect.around(Rect.centre(rect), width, Math.min(rect.height, rect.width / aspect));
  },

  /** Moved by the least distance that brings it within a picture of `size`, and cut down only if it is larger. */
  inside(rect, size) {
    const [width, height] = [Math.min(rect.width, size.width), Math.min(rect.height, size.height)];
    return { x: clamp(rect.x, 0, size.width - width), y: clamp(rect.y, 0, size.height - height), width, height };
  },
};
