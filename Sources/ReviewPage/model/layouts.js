// The ways in which a clip's windows can share the output.

const Layouts = {
  /** The most windows that the page stacks. A planned shot may have more. */
  tallestStack: 6,
  /** A band of subtitles is at least this many times as wide as it is high. */
  bandShape: 3,

  /** `crop`, `fit`, `stack2` and so on, `cam`, or `other`. */
  of(clip, output) {
    const { windows, area } = Layouts.parts(clip, output);
    if (Layouts.isStack(windows, area)) return windows.length === 1 ? "crop" : `stack${windows.length}`;
    return ["fit", "cam"][windows.length - 1] ?? "other";
  },

  /** A clip's `band` of subtitles, if it has one, its other `windows`, and the `area` of the output that they share. */
  parts({ windows }, output) {
    const [{ place, keyframes }, area] = [windows.at(-1), Rect.bounds(output)];
    const isStrip = Rect.aspect(place) >= Layouts.bandShape && place.height <= output.height / 4 + 2;
    if (!isStrip || keyframes.length > 1 || Layouts.isAlike(place, windows[0].place)) return { windows, area };
    // A band that is not at an edge lies over the picture.
    if (place.y < 1) [area.y, area.height] = [place.height, output.height - place.height];
    else if (place.y + place.height > output.height - 1) area.height = place.y;
    const rest = windows.slice(0, -1);
    const isUnder = rest.some((window) => Rect.shareInside(place, window.place) > 0.1);
    return { windows: rest, band: windows.at(-1), area: isUnder ? Rect.bounds(output) : area };
  },

  /** Whether two places have one size, as far as even pixels allow. */
  isAlike: (one, other) => Math.abs(one.width - other.width) <= 4 && Math.abs(one.height - other.height) <= 4,

  /** Whether the windows are of one size and fill `area` between them. */
  isStack(windows, area) {
    const covered = windows.reduce((sum, { place }) => sum + Rect.area(Rect.common(place, area)), 0);
    const isEven = windows.every(({ place }) => Layouts.isAlike(place, windows[0].place));
    return isEven && Math.abs(covered / Rect.area(area) - 1) < 0.002;
  },

  /** `area` in equal parts on even pixels, as the camera cuts it: rows if it is tall, and four as two by two. */
  cells(area, count) {
    const [columns, rows] = count === 4 ? [2, 2] : Rect.aspect(area) < 0.9 ? [1, count] : [count, 1];
    const edge = (index, parts, length) => (index === parts ? length : even((length * index) / parts));
    return Array.from({ length: count }, (_, index) => {
      const [row, column] = [Math.floor(index / columns), index % columns];
      const [x, y] = [edge(column, columns, area.width), edge(row, rows, area.height)];
      const [width, height] = [edge(column + 1, columns, area.width) - x, edge(row + 1, rows, area.height) - y];
      return { x: area.x + x, y: area.y + y, width, height };
    });
  },

  /** A window at a place of another shape. It keeps its path, and shows about as much of the picture. */
  reshaped: ({ keyframes }, place, picture, source) => ({
    place,
    keyframes: keyframes.map((key) => {
      const most = Rect.largest(picture, Rect.aspect(place)).width;
      const width = Math.min(most, Math.sqrt(Rect.area(key) * Rect.aspect(place)));
      const rect = Rect.within(Rect.around(Rect.centre(key), width, width / Rect.aspect(place)), picture);
      return { ...key, ...Keys.tidy(rect, source) };
    }),
  }),

  /** Whether any of the output lies outside every window. */
  showsBackground({ windows }, output) {
    const middles = (start, length) => {
      const all = windows.flatMap(({ place }) => [place[start], place[start] + place[length]]);
      const edges = [0, output[length], ...all.map((edge) => clamp(edge, 0, output[length]))].sort((a, b) => a - b);
      return edges.slice(1).flatMap((edge, index) => (edge - edges[index] > 0.5 ? (edge + edges[index]) / 2 : []));
    };
    const isCovered = (x, y) => windows.some(({ place }) => Rect.holds(place, { x, y }));
    const rows = middles("y", "height");
    return middles("x", "width").some((x) => rows.some((y) => !isCovered(x, y)));
  },
};
