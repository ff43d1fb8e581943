// The places in a photo at which the camera rests. A track has them only as keyframes.

const Stops = {
  /** How close a new stop comes: as near as the photo's pixels allow, within these. */
  zoom: { least: 1.4, most: 2.2 },
  /** The least seconds of a rest and of a journey. More time is shared out in the same proportion. */
  seconds: { rest: 1, journey: 1.5 },
  /** Two keys that are apart by less than this share of their width are a rest. */
  stillness: 0.15,
  /** On a journey of more than its own width, the window grows by this share of the excess. */
  drawingBack: 0.6,

  /** Each rest of a path, as its `rect`, and its `start` and `end` in seconds. */
  of(keys) {
    const isNear = (one, other) =>
      Rect.fields.every((field) => Math.abs(one[field] - other[field]) < Stops.stillness * one.width);
    const stops = [];
    for (let index = 0; index + 1 < keys.length; index++) {
      const [key, next] = [keys[index], keys[index + 1]];
      if (!["hold", "easeInOut"].includes(key.interpolation) || !isNear(key, next)) continue;
      stops.push({ rect: Rect.from((field) => key[field]), start: key.time, end: next.time });
      index += 1;
    }
    return stops;
  },

  widest: ({ source, clip }) => Rect.largest(Rect.bounds(source), Rect.aspect(clip.windows[0].place)),

  /** A stop on a point of a photo. */
  on(point, shot) {
    const widest = Stops.widest(shot);
    const zoom = clamp(widest.width / shot.clip.windows[0].place.width, Stops.zoom.least, Stops.zoom.most);
    return { rect: Keys.tidy(Rect.around(point, widest.width / zoom, widest.height / zoom), shot.source) };
  },

  /** A lone stop is reached from the whole photo. */
  leastSeconds: (count) => count * Stops.seconds.rest + Math.max(1, count - 1) * Stops.seconds.journey,

  /**
   * The keys that visit `rects` in a photo of `length` seconds, of which the camera spends the first `before` and the
   * last `after` at rest, since transitions hide them.
   */
  path(rects, shot, length, [before, after]) {
    const { source } = shot;
    const widest = Stops.widest(shot);
    if (rects.length === 0) return Keys.held(widest, source);
    const pace = (length - before - after) / Stops.leastSeconds(rects.length);
    const [rest, journey] = [pace * Stops.seconds.rest, pace * Stops.seconds.journey];
    const key = (time, rect, interpolation = "easeInOut") =>
      ({ time: rounded(time, 6), ...Keys.tidy(rect, source), interpolation });
    if (rects.length === 1) {
      const opening = Rect.around(Rect.centre(rects[0]), widest.width, widest.height);
      return [key(0, opening, "glide"), key(before + journey, rects[0]), key(length, rects[0])];
    }
    return rects.flatMap((rect, index) => {
      const [arrival, next] = [before + index * (rest + journey), rects[index + 1]];
      const first = key(index > 0 ? arrival : 0, rect);
      if (!next) return [first, key(length, rect)];
      const [from, to] = [Rect.centre(rect), Rect.centre(next)];
      const middle = Rect.mixed(rect, next, 0.5);
      const excess = Math.hypot((to.x - from.x) / middle.width, (to.y - from.y) / middle.height) - 1;
      if (excess <= 0) return [first, key(arrival + rest, rect)];
      const wide = Rect.scaled(middle, 1 + Stops.drawingBack * excess);
      return [first, key(arrival + rest, rect, "smooth"), key(arrival + rest + journey / 2, wide, "smooth")];
    });
  },
};
