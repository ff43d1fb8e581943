// Changes to one window's keyframes. Each returns a new list and leaves the old one for undo.

const Keys = {
  /** The fewest pixels on a window's shorter side. */
  smallestSide: 16,

  /** `rect`, kept in shape, of a usable size, inside a picture of `size`, and rounded as a track is. */
  tidy(rect, size) {
    const most = Math.min(size.width / rect.width, size.height / rect.height);
    const least = Keys.smallestSide / Math.min(rect.width, rect.height);
    return Rect.rounded(Rect.inside(Rect.scaled(rect, clamp(1, least, most)), size));
  },

  held: (rect, size) => [{ time: 0, ...Keys.tidy(rect, size), interpolation: "linear" }],

  /** With one more key. Beyond the ends of the path it makes a new stretch, which starts and ends at rest. */
  adding(keys, time, rect, size) {
    const at = firstSortedIndex(keys.length, (index) => keys[index].time > time);
    const interpolation = at > 0 && at < keys.length ? keys[at - 1].interpolation : "easeInOut";
    const before = at === keys.length ? Keys.changing(keys, at - 1, { interpolation }) : keys;
    return before.toSpliced(at, 0, { time: rounded(time, 6), ...Keys.tidy(rect, size), interpolation });
  },

  changing: (keys, index, change) => keys.with(index, { ...keys[index], ...change }),

  /** The whole path, moved and scaled as the window was in going from `from` to `to`. */
  carried(keys, from, to, size) {
    const [was, now, zoom] = [Rect.centre(from), Rect.centre(to), to.width / from.width];
    return keys.map((key) => {
      const moved = Rect.inside(key, size);
      moved.x += now.x - was.x;
      moved.y += now.y - was.y;
      return { ...key, ...Keys.tidy(Rect.scaled(moved, zoom), size) };
    });
  },

  /** The keys that shape the path from `start` to `end`, timed from `start`. A smooth stretch needs its neighbours. */
  within(keys, start, end) {
    let first = Math.max(0, firstSortedIndex(keys.length, (index) => keys[index].time > start + 1e-6) - 1);
    let last = firstSortedIndex(keys.length, (index) => keys[index].time >= end - 1e-6);
    if (first > 0 && keys[first].interpolation === "smooth") first -= 1;
    if (keys[last - 1]?.interpolation === "smooth") last += 1;
    const kept = keys.slice(first, last + 1);
    const isHeld = kept.every((key) => Rect.fields.every((field) => key[field] === kept[0][field]));
    return isHeld ? [{ ...kept[0], time: 0 }] : kept.map((key) => ({ ...key, time: rounded(key.time - start, 6) }));
  },

  /** The same path `seconds` later. A lone key stays where it can be seen. */
  delayed: (keys, seconds) =>
    keys.map((key) => ({ ...key, time: keys.length > 1 ? rounded(key.time + seconds, 6) : 0 })),

  stretched: (keys, factor) => keys.map((key) => ({ ...key, time: rounded(key.time * factor, 6) })),
};
