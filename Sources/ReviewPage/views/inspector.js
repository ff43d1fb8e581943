// The side panel: the current shot's settings, and the list of shots to check.

class Inspector {
  #state;
  #editor;
  #listed = null;
  #marked = null;

  constructor(state, editor) {
    [this.#state, this.#editor] = [state, editor];
    onNumber("duration", state, (seconds) => editor.setDuration(seconds));
    for (const field of Rect.fields) onNumber(`window-${field}`, state, (value) => this.#setField(field, value));
    byId("interpolation").addEventListener("change", ({ target }) => editor.setInterpolation(target.value));
    byId("colour").addEventListener("change", ({ target }) => editor.setBackground(target.value));
    // A press may go to another shot before the browser leaves the field, so what was typed is applied first.
    const leaveField = ({ target }) => target.matches(FIELDS) || document.querySelector(`:is(${FIELDS}):focus`)?.blur();
    addEventListener("pointerdown", leaveField, { capture: true });
    // Typing into a field while the film plays would change whichever shot came up.
    addEventListener("focusin", ({ target }) => {
      if (target.matches("input, #interpolation")) state.set({ isPlaying: false });
    });
  }

  draw() {
    this.#drawShot();
    this.#drawWindow();
    this.#drawList();
  }

  #setField(field, value) {
    const { rect } = this.#state;
    const isPosition = field === "x" || field === "y";
    const wanted = isPosition ? { ...rect, [field]: value } : Rect.scaled(rect, Math.max(1, value) / rect[field]);
    this.#editor.beginMove()(wanted);
  }

  #drawShot() {
    const { shot, track, selection } = this.#state;
    const { clip } = shot;
    setText(byId("paste"), selection.size > 0 ? `Paste to ${selection.size}` : "Paste");
    setText(byId("shot-title"), `Shot ${shot.index + 1}`);
    setText(byId("shot-span"), `${clockTime(shot.start, 1)} – ${clockTime(shot.start + shot.duration, 1)}`);
    const status = isUnsure(clip) ? "unsure" : this.#state.isEdited(clip) ? "edited" : "planned";
    byId("shot-note").dataset.status = status;
    setText(byId("shot-status"), { unsure: "Unsure", edited: "Edited", planned: "As planned" }[status]);
    setText(byId("shot-confidence"), "confidence" in clip ? `${Math.round(100 * clip.confidence)}% confidence` : "");
    setText(byId("shot-reason"), clip.reason ?? (status === "edited" ? "Framed by you" : ""));
    byId("background-row").hidden = !Layouts.showsBackground(clip, track.output);
    if (clip.background?.startsWith("#")) fillField("colour", clip.background);
    byId("order-row").hidden = this.#state.slides.length === 0;
    byId("stops").hidden = !this.#editor.canHaveStops;
    byId("duration-row").hidden = !shot.source.isStill;
    if (!shot.source.isStill) return;
    byId("duration").min = this.#editor.shortestDuration;
    fillField("duration", rounded(shot.length, 2));
  }

  #drawWindow() {
    const { shot, rect, keys, keyIndex, windowIndex, movesWholePath } = this.#state;
    const count = shot.clip.windows.length;
    const isBand = windowIndex === this.#state.stage.windows.length;
    setText(
      byId("window-title"),
      isBand ? "Subtitle band" : count > 1 ? `Window ${windowIndex + 1} of ${count}` : "Window",
    );
    setText(byId("key-count"), keys.length === 1 ? "Held still" : counted(keys.length, "keyframe"));
    for (const field of Rect.fields) fillField(`window-${field}`, Math.round(rect[field]));
    const leading = this.#editor.leadingKeyIndex;
    byId("interpolation").disabled = leading < 0;
    byId("interpolation").value = keys[leading]?.interpolation ?? "";
    let hint = keyIndex < 0 ? "Dragging adds a keyframe here." : "Dragging changes this keyframe.";
    if (movesWholePath || keys.length === 1) hint = "Dragging moves it for the whole shot.";
    setText(byId("drag-hint"), hint);
  }

  #drawList() {
    const { timeline, shotIndex } = this.#state;
    const list = byId("unsure-list");
    if (timeline !== this.#listed) {
      const unsure = timeline.shots.filter(({ clip }) => isUnsure(clip));
      const summary = unsure.map(({ index, first }) => `${index} ${first}`).join();
      if (summary !== list.dataset.summary) list.replaceChildren(...unsure.map((shot) => this.#row(shot)));
      [list.dataset.summary, this.#listed] = [summary, timeline];
      setText(byId("unsure-count"), unsure.length > 0 ? counted(unsure.length, "shot") : "");
      byId("unsure-none").hidden = unsure.length > 0;
    }
    const row = list.querySelector(`[data-shot="${shotIndex}"]`);
    if (row === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    this.#marked = row;
    if (!row) return;
    list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
  }

  #row({ index, start, clip }) {
    const item = fromTemplate("unsure-row");
    const button = item.querySelector("button");
    const [number, reason, time] = button.children;
    [number.textContent, time.textContent] = [index + 1, clockTime(start, 0)];
    reason.textContent = button.title = clip.reason ?? "Unsure";
    button.dataset.shot = index;
    button.addEventListener("click", () => goToShot(this.#state, index));
    return item;
  }
}
