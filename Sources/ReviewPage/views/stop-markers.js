// While stops are being added: a sheet over the photo that takes the clicks, and a numbered button on each stop.

class StopMarkers {
  #state;
  #editor;
  #sheet = byId("stop-sheet");
  #drawn = null;

  /** `pointOf` gives the point of the source that an event is at. */
  constructor(state, editor, pointOf) {
    [this.#state, this.#editor] = [state, editor];
    this.#sheet.addEventListener("click", (event) => {
      if (event.target !== this.#sheet) return;
      const { length } = state.shot;
      editor.addStop(pointOf(event));
      if (state.shot.length > length) announce(`The photo now lasts ${rounded(state.shot.length, 1)} seconds.`);
    });
  }

  draw() {
    const { shot, isAddingStops } = this.#state;
    this.#sheet.hidden = !isAddingStops || !this.#editor.canHaveStops;
    if (this.#sheet.hidden) return;
    setText(byId("source-hint"), "Click each place that the camera should visit, or a number to remove it.");
    if (shot.clip === this.#drawn) return;
    this.#drawn = shot.clip;
    this.#sheet.replaceChildren(
      ...this.#editor.stops.map(({ rect }, index) => {
        const button = fromTemplate("stop-marker");
        button.textContent = index + 1;
        button.ariaLabel = button.title = `Remove stop ${index + 1}`;
        button.addEventListener("click", () => this.#editor.removeStop(index));
        placeOver(button, Rect.centre(rect), shot.source);
        return button;
      }),
    );
  }
}
