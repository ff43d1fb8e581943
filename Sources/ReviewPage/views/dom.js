// What the views share. Text from the track reaches the page only through `textContent` or a canvas.

const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);
const FIELDS = "input, textarea";
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The name of the style sheet's colour that marks a window. */
const WINDOW_COLOURS = ["accent", "second", "third", "fourth", "fifth"];
const windowColour = (index) => WINDOW_COLOURS[index % WINDOW_COLOURS.length];

/** Leaves an unchanged element alone, so that a selection in it lasts and a screen reader stays quiet. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Says something for a few seconds. */
function announce(text) {
  const note = byId("announcement");
  note.textContent = text;
  note.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, 4000);
}

/** Shows a value in a field, but not over what the user is typing. */
function fillField(id, value) {
  const field = byId(id);
  if (field === document.activeElement && field.dataset.shown === String(value)) return;
  field.value = field.dataset.shown = value;
}

/** Calls `apply` with each number that is entered in a field. */
function onNumber(id, state, apply) {
  byId(id).addEventListener("change", ({ target }) => {
    if (Number.isFinite(target.valueAsNumber)) apply(target.valueAsNumber);
    // What was typed may have been refused or held to a limit, so the field is filled afresh.
    delete target.dataset.shown;
    state.set({});
  });
}

/** Lays an element over a rectangle, or at a point, of the picture of `size` that its parent shows. */
function placeOver(element, { x, y, width, height }, size) {
  const percent = (length, whole) => (length === undefined ? "" : `${(100 * length) / whole}%`);
  Object.assign(element.style, {
    left: percent(x, size.width),
    top: percent(y, size.height),
    width: percent(width, size.width),
    height: percent(height, size.height),
  });
}

/** Seconds as `1:02.50`, or `1:00:02.50` from an hour on. */
function clockTime(seconds, places = 2) {
  const time = rounded(seconds, places);
  const [hours, minutes] = [Math.floor(time / 3600), Math.floor(time / 60) % 60];
  const rest = (time % 60).toFixed(places).padStart(places > 0 ? places + 3 : 2, "0");
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** Gives a canvas a pixel for each of the screen's, and returns its context, which draws in CSS pixels. */
function sharpContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * devicePixelRatio)),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/** Draws `rect` of a source at `place`, from a picture of it at whatever size. */
function drawRegion(context, picture, source, rect, place) {
  const across = (picture.videoWidth ?? picture.naturalWidth) / source.width;
  const down = (picture.videoHeight ?? picture.naturalHeight) / source.height;
  const region = [rect.x * across, rect.y * down, rect.width * across, rect.height * down];
  context.drawImage(picture, ...region, place.x, place.y, place.width, place.height);
}

/**
 * Calls `onMove` as the pointer that was pressed moves, until it is let go. A trembling click is no move, and calls
 * `onClick`.
 */
function followDrag(press, onMove, onClick = () => {}) {
  const drag = new AbortController();
  const options = { signal: drag.signal };
  let hasMoved = false;
  const moved = (event) => {
    const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    hasMoved ||= Math.hypot(across, down) >= 3;
    if (hasMoved && event.pointerId === press.pointerId) onMove({ across, down, event });
  };
  press.target.setPointerCapture(press.pointerId);
  addEventListener("pointermove", moved, options);
  addEventListener("pointerup", () => hasMoved || onClick(), options);
  // A key may move the playhead to another shot, which the drag must not follow.
  for (const end of ["pointerup", "pointercancel", "keydown"]) addEventListener(end, () => drag.abort(), options);
}
