// Attention maps as small coloured pictures.

/** Red, green, blue and alpha at even steps from cold to hot. */
const HEAT_COLOURS = [
  [40, 12, 90, 0],
  [130, 36, 130, 130],
  [222, 73, 90, 175],
  [252, 160, 60, 195],
  [252, 245, 170, 210],
];

/** The map nearest to a layer's moment, drawn into `canvas` a pixel a cell; or null if the source has none. */
function heatPicture(canvas, samples, { shot, time }) {
  const index = nearestInShot(samples.length, (at) => samples[at].time, shot, time);
  if (index < 0) return null;
  const cells = atob(samples[index].cells);
  const side = Math.sqrt(cells.length);
  const pixels = new ImageData(side, side);
  for (let cell = 0; cell < cells.length; cell++) {
    const place = (cells.charCodeAt(cell) / 256) * (HEAT_COLOURS.length - 1);
    const [colder, hotter] = HEAT_COLOURS.slice(Math.floor(place));
    pixels.data.set(colder.map((value, channel) => value + (hotter[channel] - value) * (place % 1)), 4 * cell);
  }
  canvas.width = canvas.height = side;
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}
