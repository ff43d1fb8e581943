// Arithmetic on numbers and rectangles, as in RostrumCore's Numbers.swift and Rectangular.swift.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const ramp = (value, from, to) => clamp((value - from) / (to - from), 0, 1);
const smoothStep = (u) => u * u * (3 - 2 * u);
const rounded = (value, places) => Math.round(value * 10 ** places) / 10 ** places;
const even = (value) => 2 * Math.round(value / 2);
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** An object without the keys that have no value. */
const defined = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/** The first of the items with the highest score, or undefined if there are none. */
function best(items, score) {
  const scores = items.map(score);
  return items[scores.reduce((top, value, index) => (value > scores[top] ? index : top), 0)];
}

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
  area: (rect) => rect.width * rect.height,
  isSame: (one, other) => Rect.fields.every((field) => one[field] === other[field]),
  holds: (rect, { x, y }) => x > rect.x && x < rect.x + rect.width && y > rect.y && y < rect.y + rect.height,
  shareInside: (rect, other) => Rect.area(Rect.common(rect, other)) / Math.max(1e-9, Rect.area(rect)),
  mixed: (from, to, amount) => Rect.from((field) => from[field] + (to[field] - from[field]) * amount),
  scaled: (rect, factor) => Rect.around(Rect.centre(rect), rect.width * factor, rect.height * factor),
  rounded: (rect) => Rect.from((field) => rounded(rect[field], 3)),
  times: (rect, factor) => Rect.from((field) => rect[field] * factor),

  /** The largest centred rectangle of this width over height that `rect` holds. */
  largest(rect, aspect) {
    const width = Math.min(rect.width, rect.height * aspect);
    return Rect.around(Rect.centre(rect), width, Math.min(rect.height, rect.width / aspect));
  },

  /** Moved by the least distance that brings it within `bounds`, and cut down only if it is larger. */
  within(rect, bounds) {
    const [width, height] = [Math.min(rect.width, bounds.width), Math.min(rect.height, bounds.height)];
    const x = clamp(rect.x, bounds.x, bounds.x + bounds.width - width);
    return { x, y: clamp(rect.y, bounds.y, bounds.y + bounds.height - height), width, height };
  },

  inside: (rect, size) => Rect.within(rect, Rect.bounds(size)),

  /** What two rectangles share, which may have no area. */
  common(one, other) {
    const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
    const width = Math.max(0, Math.min(one.x + one.width, other.x + other.width) - x);
    return { x, y, width, height: Math.max(0, Math.min(one.y + one.height, other.y + other.height) - y) };
  },

  /** The parts of `whole` that lie left of `rect`, right of it, above it and below it. */
  beside: (rect, whole) =>
    [
      { ...whole, width: rect.x - whole.x },
      { ...whole, x: rect.x + rect.width },
      { ...whole, height: rect.y - whole.y },
      { ...whole, y: rect.y + rect.height },
    ].map((part) => Rect.common(part, whole)),

  /** The rectangle that is to `to` as `rect` is to `from`. */
  mapped(rect, from, to) {
    const [across, down] = [to.width / Math.max(1e-9, from.width), to.height / Math.max(1e-9, from.height)];
    const [x, y] = [to.x + (rect.x - from.x) * across, to.y + (rect.y - from.y) * down];
    return { x, y, width: rect.width * across, height: rect.height * down };
  },

  /** With every edge on an even pixel. */
  snapped(rect) {
    const [x, y] = [even(rect.x), even(rect.y)];
    return {
      x,
      y,
      width: Math.max(2, even(rect.x + rect.width) - x),
      height: Math.max(2, even(rect.y + rect.height) - y),
    };
  },
};
