// A button on each person and thing in the source, which puts the chosen window on them.

class SubjectMarkers {
  /** In a crowd, only those who are most looked at get one. */
  static #most = 16;

  #state;
  #buttons = [];
  #subjects = [];

  /** `onPress` hears of a press on a marker, which may begin a drag of the window beneath it. */
  constructor(state, editor, onPress) {
    this.#state = state;
    for (let index = 0; index < SubjectMarkers.#most; index++) {
      const button = fromTemplate("subject-marker");
      button.addEventListener("pointerdown", (press) => onPress(press, this.#subjects[index]));
      // The pointer's clicks come through `onPress`; this is the keyboard's.
      button.addEventListener("click", ({ detail }) => detail === 0 && editor.follow(this.#subjects[index]));
      this.#buttons.push(button);
    }
    byId("missing").before(...this.#buttons);
  }

  /** The smallest subject whose body holds a point of the source, or undefined. */
  at(point) {
    const { cast, layer } = this.#state;
    const body = (subject) => cast.figure(subject, layer.time).body;
    return best(
      cast.at(layer.time).filter((subject) => Rect.holds(body(subject), point)),
      (subject) => -Rect.area(body(subject)),
    );
  }

  /** The subject whose marker an element is, or undefined. */
  subjectOf(element) {
    return this.#subjects[this.#buttons.indexOf(element)];
  }

  draw() {
    const { cast, layer, shot, isPlaying, rect } = this.#state;
    this.#subjects = isPlaying ? [] : cast.at(layer.time).slice(0, SubjectMarkers.#most);
    const framed = cast.shownIn(rect, layer.time);
    for (const [index, button] of this.#buttons.entries()) {
      const subject = this.#subjects[index];
      button.hidden = !subject;
      if (!subject) continue;
      const { head, core } = cast.figure(subject, layer.time);
      const { x, y } = Rect.centre(core);
      // It sits under the chin, so that it hides no face.
      placeOver(
        button,
        { x, y: Math.min(head ? head.y + 1.25 * head.height : y, 0.95 * shot.source.height) },
        shot.source,
      );
      button.ariaLabel = button.title = `Follow this ${subject.kind}`;
      button.dataset.kind = subject.kind;
      button.classList.toggle("framed", subject === framed);
      button.style.zIndex = 3 + SubjectMarkers.#most - index;
    }
    const hint = cast.subjects.length > 0
      ? "Click a person or thing to follow them, or drag the window."
      : "Drag the window to frame the shot.";
    setText(byId("source-hint"), hint);
  }
}
