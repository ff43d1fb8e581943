// The caption or title under the playhead: its wording and times below the source, and its place on the result.

class TextView {
  #state;
  #field = byId("wording");
  #box = byId("text-box");
  #type = null;

  constructor(state, editor) {
    this.#state = state;
    this.#field.addEventListener("focus", () => state.set({ isPlaying: false }));
    this.#field.addEventListener("blur", () => (this.#type = null));
    this.#field.addEventListener("input", () => (this.#type ??= editor.beginTyping())(this.#field.value));
    this.#field.addEventListener(
      "keydown",
      ({ key, isComposing }) => key === "Escape" && !isComposing && this.#field.blur(),
    );
    for (const edge of ["start", "end"]) {
      onNumber(`text-${edge}`, state, (time) => editor.beginRetime(state.chosenText.index, edge, this.#shot)(time));
    }
    this.#box.addEventListener("dblclick", () => this.edit());
    this.#box.addEventListener("pointerdown", (press) => {
      if (press.button !== 0) return;
      state.set({ isPlaying: false });
      const [move, scale] = [editor.beginMove(), state.track.output.width / byId("result-canvas").clientWidth];
      followDrag(press, ({ across, down }) => move(across * scale, down * scale));
    });
  }

  get #shot() {
    return this.#state.timeline.shotsIn(this.#state.frame).at(-1);
  }

  /** Puts the cursor in the wording. */
  edit() {
    this.#state.set({ isEnlarged: false });
    document.body.classList.remove("enlarged");
    this.draw();
    this.#field.focus();
  }

  draw() {
    const { chosenText, track: { output } } = this.#state;
    const text = chosenText?.text;
    for (const id of ["wording", "text-start", "text-end"]) byId(id).disabled = !text;
    this.#box.hidden = !text;
    this.#field.placeholder = text ? "Type the caption" : "No caption here";
    setText(byId("text-title"), text?.place ? "Title" : "Caption");
    if (!this.#type && this.#field.value !== (text?.text ?? "")) this.#field.value = text?.text ?? "";
    for (const edge of ["start", "end"]) {
      fillField(`text-${edge}`, text ? rounded(text[edge] - Texts.lead(text, this.#shot), 2) : "");
    }
    if (text) placeOver(this.#box, Texts.placeOf(text, this.#shot.clip, output), output);
  }
}
