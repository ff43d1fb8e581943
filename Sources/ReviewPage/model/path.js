// A window's path through its keyframes. It must give the same numbers as RostrumCore's Window+Path.swift.

/** Where a window with these keys is at `time` seconds from its clip's start, kept inside a source of `size`. */
function windowAt(keys, time, size) {
  const next = firstSortedIndex(keys.length, (index) => keys[index].time > time + 1e-6);
  const rect = next === 0 ? keys[0] : next === keys.length ? keys[next - 1] : betweenKeys(keys, next - 1, time);
  return Rect.inside(rect, size);
}

function betweenKeys(keys, index, time) {
  const [from, to] = [keys[index], keys[index + 1]];
  const u = ramp(time, from.time, to.time);
  switch (from.interpolation) {
    case "hold":
      return from;
    case "easeIn":
      return Rect.mixed(from, to, u * u);
    case "easeOut":
      return Rect.mixed(from, to, u * (2 - u));
    case "easeInOut":
      return Rect.mixed(from, to, smoothStep(u));
    case "glide": {
      const [progress, zoom] = [0.6 * u + 0.4 * smoothStep(u), to.width / from.width];
      return Rect.mixed(from, to, Math.abs(zoom - 1) < 1e-6 ? progress : (zoom ** progress - 1) / (zoom - 1));
    }
    case "smooth":
      return Rect.from((field) => monotoneCubic(keys, index, u, field));
    default:
      return Rect.mixed(from, to, u);
  }
}

function monotoneCubic(keys, index, u, field) {
  const slope = (at) => (keys[at + 1][field] - keys[at][field]) / (keys[at + 1].time - keys[at].time);
  const own = slope(index);
  /** The speed at the join with a neighbouring stretch, as a multiple of this stretch's mean speed. */
  function paceBeside(stretch) {
    if (stretch < 0 || stretch >= keys.length - 1) return 1;
    const other = slope(stretch);
    if (!(own * other > 0)) return 0;
    if (keys[stretch].interpolation === "linear") return Math.min(3, other / own);
    return keys[stretch].interpolation === "smooth" ? (2 * other) / (own + other) : 0;
  }
  const bend = u * (1 - u) * (paceBeside(index - 1) * (1 - u) - paceBeside(index + 1) * u);
  return keys[index][field] + (keys[index + 1][field] - keys[index][field]) * (smoothStep(u) + bend);
}
