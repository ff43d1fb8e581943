// A calm path that keeps a subject in a window: at rest while the subject only shifts about, and eased when it goes.

const Following = {
  /** The seconds between the moments at which the path is worked out. */
  step: 0.1,
  /** As shares of the window: how far the subject may stray before it moves, and the least move worth making. */
  slack: 0.12,
  leastMove: 0.06,
  /** As a share of the window, how far keyframes may stray from the path. */
  tolerance: 0.015,
  /** The seconds over which moves are eased. The longest that keeps the subject in view is taken. */
  easings: [0.6, 0.35, 0.15],
  /** How far down a window the eyes belong. */
  eyeLine: 0.36,

  /** The moments of a shot, from its first frame to its last, which starts at `end`. */
  times(end) {
    const count = Math.ceil(end / Following.step);
    return Array.from({ length: count + 1 }, (_, index) => (end * index) / Math.max(1, count));
  },

  /** The keys of a window of `size` that stays within `bounds`, given where the subject is at each of `times`. */
  keys(figures, times, size, bounds, source) {
    const aims = figures.map((figure) => Following.aim(figure, size));
    const [across, down] = [["x", "width"], ["y", "height"]].map(([edge, side]) => {
      const [low, high] = [bounds[edge], Math.max(bounds[edge], bounds[edge] + bounds[side] - size[side])];
      const wanted = aims.map((aim) => aim[edge] - size[side] / 2);
      const cores = figures.map(({ core }) => ({ middle: core[edge] + core[side] / 2, length: core[side] }));
      return Following.path(wanted, cores, size[side], (value) => clamp(value, low, high));
    });
    const corners = Following.corners([across, down], [size.width, size.height]);
    const [xs, ys] = [[across, size.width], [down, size.height]].map(([path, length]) =>
      Following.settled(path, corners, Following.leastMove * length),
    );
    const isSame = (one, other) => xs[one] === xs[other] && ys[one] === ys[other];
    const keys = corners.flatMap((corner, at) => {
      const isIdle = at > 0 && isSame(at, at - 1) && (at === corners.length - 1 || isSame(at, at + 1));
      const rect = Keys.tidy({ x: xs[at], y: ys[at], width: size.width, height: size.height }, source);
      return isIdle ? [] : { at, key: { time: rounded(times[corner], 6), ...rect, interpolation: "smooth" } };
    });
    // A last move that ends before the shot does needs its rest after it, or it would stop dead.
    const last = keys.at(-1);
    const rest =
      keys.length > 1 && last.at < corners.length - 1 ? [{ ...last.key, time: rounded(times.at(-1), 6) }] : [];
    return [...keys.map(({ key }) => key), ...rest];
  },

  /** Where the middle of a window of `size` belongs. */
  aim({ body, head, core }, size) {
    if (!head) return body.height > size.height ? Rect.centre(core) : Rect.centre(body);
    // The larger a head is in the window, the more the picture is of it and not of the body.
    const { x } = Rect.centre(Rect.mixed(body, head, ramp(head.width / size.width, 0.05, 0.2)));
    const { y } = Rect.centre(head);
    const belowHair = Math.max(head.y + 0.44 * size.height, Math.min(y, head.y + head.height - 0.45 * size.height));
    return { x, y: Math.min(belowHair, y + (0.5 - Following.eyeLine) * size.height) };
  },

  /** The window's edge at each moment, along one axis on which it is `length` long. */
  path(wanted, cores, length, inside) {
    const spare = median(cores.map((core) => (length - core.length) / 2));
    const slack = clamp(spare / 2, Following.leastMove * length, Following.slack * length);
    const targets = wanted.map(inside);
    // One follower lags and one that runs backwards leads, so that between them the window does neither.
    const [late, early] = [Following.lazy(targets, slack), Following.lazy(targets.toReversed(), slack).reverse()];
    const middle = late.map((value, index) => (value + early[index]) / 2);
    const reach = (core) => Math.max(length - core.length, 0.4 * length) / 2;
    const cutOff = (path) =>
      cores.filter((core, at) => Math.abs(core.middle - path[at] - length / 2) > reach(core)).length;
    const paths = Following.easings.map((seconds) => Following.eased(middle, seconds / Following.step).map(inside));
    const allowed = cutOff(paths.at(-1)) + 0.02 * wanted.length;
    // A subject that only sways needs no move at all.
    const rest = median(paths[0]);
    if (paths[0].every((edge) => Math.abs(edge - rest) < slack / 2)) paths.unshift(paths[0].map(() => rest));
    return paths.find((path) => cutOff(path) <= allowed);
  },

  /** Follows `targets` only when they get further than `slack` away, from the place where it can wait longest. */
  lazy(targets, slack) {
    let [low, high] = [targets[0], targets[0]];
    for (const target of targets) {
      if (Math.max(high, target) - Math.min(low, target) > 2 * slack) break;
      [low, high] = [Math.min(low, target), Math.max(high, target)];
    }
    let place = (low + high) / 2;
    return targets.map((target) => (place = clamp(place, target - slack, target + slack)));
  },

  /** Blurred by a Gaussian of `spread` steps. */
  eased(values, spread) {
    const reach = Math.ceil(3 * spread);
    const weights = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-(((at - reach) / spread) ** 2) / 2));
    const total = weights.reduce((sum, weight) => sum + weight);
    const near = (index) => values[clamp(index, 0, values.length - 1)];
    return values.map(
      (_, index) => weights.reduce((sum, weight, at) => sum + weight * near(index + at - reach), 0) / total,
    );
  },

  /** The indexes between which straight lines stay close to every path (Douglas and Peucker's method). */
  corners(paths, lengths) {
    const last = paths[0].length - 1;
    const [kept, stretches] = [new Set([0, last]), [[0, last]]];
    while (stretches.length > 0) {
      const [from, to] = stretches.pop();
      const error = (index) => Math.max(...paths.map((path, axis) =>
        Math.abs(path[from] + (path[to] - path[from]) * ramp(index, from, to) - path[index]) / lengths[axis]));
      const worst = best(Array.from({ length: Math.max(0, to - from - 1) }, (_, at) => from + 1 + at), error);
      if (worst === undefined || error(worst) <= Following.tolerance) continue;
      kept.add(worst);
      stretches.push([from, worst], [worst, to]);
    }
    return [...kept].sort((one, other) => one - other);
  },

  /** A path at its corners, with each run that moves less than `least` brought to rest, the longest first. */
  settled(path, corners, least) {
    const [values, isResting] = [corners.map((corner) => path[corner]), []];
    const lasts = (at) => corners[at + 1] - corners[at];
    for (const seed of [...corners.keys()].slice(0, -1).sort((one, other) => lasts(other) - lasts(one))) {
      const place = (values[seed] + values[seed + 1]) / 2;
      const joins = (at) => !isResting[at] && Math.abs(values[at] - place) < least / 2;
      if (!joins(seed) || !joins(seed + 1)) continue;
      let at = seed;
      while (joins(at - 1)) at -= 1;
      for (; joins(at); at++) [values[at], isResting[at]] = [place, true];
    }
    return values;
  },
};
