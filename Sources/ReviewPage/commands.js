// Everything that a button or a key can do. A button names its command in `data-command`.
//
// A command has `run`, and may have `keys`, `when` (whether it can be used now) and `isOn` (for a switch).

function playbackCommands({ state, player, library }) {
  const step = (frames) => state.seek(state.frame + frames, state.shotIndex);
  const toShot = (direction, key) => ({
    keys: [key],
    when: () => state.timeline.shots[state.shotIndex + direction],
    run: () => goToShot(state, state.shotIndex + direction),
  });
  const toKey = (direction, key) => ({
    keys: [key],
    when: () => frameOfKeyBeside(state, direction) !== undefined,
    run: () => state.seek(frameOfKeyBeside(state, direction), state.shotIndex),
  });
  return {
    play: { keys: [" "], isOn: () => state.isPlaying, run: () => player.toggle() },
    previousFrame: { keys: ["arrowleft"], run: () => step(-1) },
    nextFrame: { keys: ["arrowright"], run: () => step(1) },
    previousSecond: { keys: ["shift+arrowleft"], run: () => stepSecond(state, -1) },
    nextSecond: { keys: ["shift+arrowright"], run: () => stepSecond(state, 1) },
    start: { keys: ["home"], run: () => state.seek(0) },
    end: { keys: ["end"], run: () => state.seek(Infinity) },
    previousShot: toShot(-1, "arrowup"),
    nextShot: toShot(1, "arrowdown"),
    previousKey: toKey(-1, ","),
    nextKey: toKey(1, "."),
    nextUnsure: {
      keys: ["n"],
      when: () => nextUnsureShot(state),
      run: () => goToShot(state, nextUnsureShot(state).index),
    },
    mute: {
      isOn: () => library.isMuted,
      run() {
        library.isMuted = !library.isMuted;
        state.set({});
      },
    },
  };
}

function editingCommands({ state, editor }) {
  const clip = () => state.shot.clip;
  const layout = (name, key) => ({
    keys: [key],
    when: () => state.stage.hasRoomFor(4),
    isOn: () => state.stage.layout === name,
    run: () => editor.setLayout(name),
  });
  const isBlurred = () => (clip().background ?? "blur") === "blur";
  const scope = (movesWholePath) => ({
    isOn: () => state.movesWholePath === movesWholePath,
    run: () => state.set({ movesWholePath }),
  });
  return {
    undo: { keys: ["mod+z"], when: () => state.canUndo, run: () => state.undo() },
    redo: { keys: ["mod+shift+z", "mod+y"], when: () => state.canRedo, run: () => state.redo() },
    addKey: { keys: ["k"], when: () => state.keyIndex < 0, run: () => editor.addKey() },
    deleteKey: {
      keys: ["delete", "backspace"],
      when: () => state.keyIndex >= 0 && state.keys.length > 1,
      run: () => editor.deleteKey(),
    },
    hold: {
      keys: ["h"],
      when: () => clip().windows.some(({ keyframes }) => keyframes.length > 1),
      run: () => editor.holdStill(),
    },
    splitShot: { keys: ["b"], when: () => editor.canSplit, run: () => editor.split() },
    accept: { keys: ["y"], when: () => isUnsure(clip()), run: () => editor.accept() },
    crop: layout("crop", "1"),
    fit: layout("fit", "2"),
    stack2: layout("stack2", "3"),
    stack3: layout("stack3", "4"),
    stack4: layout("stack4", "5"),
    cam: layout("cam", "6"),
    blur: { isOn: isBlurred, run: () => isBlurred() || editor.setBackground("blur") },
    plain: { isOn: () => !isBlurred(), run: () => isBlurred() && editor.setBackground(byId("colour").value) },
    moveMoment: scope(false),
    movePath: scope(true),
    nextWindow: {
      keys: ["x"],
      when: () => clip().windows.length > 1,
      run: () => state.set({ windowIndex: (state.windowIndex + 1) % clip().windows.length }),
    },
    addWindow: { keys: ["u"], when: () => editor.canAddWindow, run: () => editor.addWindow() },
    removeWindow: { keys: ["shift+u"], when: () => editor.canRemoveWindow, run: () => editor.removeWindow() },
  };
}

function filmCommands({ state, filmEditor, likeness }) {
  const mark = (edge, key) => ({ keys: [key], run: () => filmEditor.beginMark(edge)(state.frame) });
  return {
    markIn: mark("first", "i"),
    markOut: mark("last", "o"),
    clearMarks: { keys: ["shift+i", "shift+o"], when: () => state.isTrimmed, run: () => filmEditor.clearMarks() },
    moveCut: {
      keys: ["c"],
      when: () => filmEditor.nearestCut,
      run: () => filmEditor.beginCutMove(filmEditor.nearestCut.index)(state.frame),
    },
    copy: { keys: ["mod+c"], run: () => filmEditor.copyFraming() },
    paste: { keys: ["mod+v"], when: () => filmEditor.copy, run: () => filmEditor.pasteFraming() },
    selectAll: { keys: ["mod+a"], run: () => state.set({ selection: new Set(state.timeline.shots.keys()) }) },
    selectAlike: {
      keys: ["l"],
      async run() {
        const { shot, timeline } = state;
        filmEditor.copyFraming();
        const alike = await likeness.shotsLike(shot, timeline.shots.filter((other) => other !== shot));
        if (timeline !== state.timeline) return;
        state.set({ selection: new Set(alike.map(({ index }) => index)) });
        const found = `Selected ${counted(alike.length, "shot")} like this one. Choose Paste to copy its framing.`;
        announce(alike.length > 0 ? found : "No other shot looks like this one.");
      },
    },
  };
}

function slideCommands({ state, editor, filmEditor }) {
  const move = (direction, key) => ({
    keys: [key],
    when: () => state.slides[state.slideIndex + direction],
    run: () => filmEditor.beginSlideMove()(state.slideIndex + direction),
  });
  return {
    slideEarlier: move(-1, "shift+arrowup"),
    slideLater: move(1, "shift+arrowdown"),
    removeSlides: {
      keys: ["shift+delete", "shift+backspace"],
      when: () => filmEditor.slidesLeft.length > 0,
      run: () => filmEditor.removeSlides(),
    },
    addStops: {
      keys: ["p"],
      when: () => editor.canHaveStops,
      isOn: () => state.isAddingStops,
      run: () => state.set({ isAddingStops: !state.isAddingStops, isPlaying: false }),
    },
  };
}

function textCommands({ state, textEditor, textView }) {
  const add = () => {
    textEditor.add();
    textView.edit();
  };
  return {
    editText: { keys: ["t"], run: () => (state.chosenText ? textView.edit() : add()) },
    addText: { run: add },
    removeText: { when: () => state.chosenText, run: () => textEditor.remove() },
    nextText: {
      when: () => state.shownTexts.length > 1,
      run() {
        const indexes = state.shownTexts.map(({ index }) => index);
        state.set({ textIndex: indexes[(indexes.indexOf(state.chosenText.index) + 1) % indexes.length] });
      },
    },
  };
}

function nudgingCommands({ editor }) {
  const nudge = (key, change) => ({
    keys: [key, `shift+${key}`],
    run: ({ shiftKey }) => editor.nudge(change(shiftKey ? 10 : 1)),
  });
  return {
    nudgeLeft: nudge("a", (step) => ({ across: -step })),
    nudgeRight: nudge("d", (step) => ({ across: step })),
    nudgeUp: nudge("w", (step) => ({ down: -step })),
    nudgeDown: nudge("s", (step) => ({ down: step })),
    tighten: nudge("e", (step) => ({ zoom: 1.01 ** -step })),
    widen: nudge("q", (step) => ({ zoom: 1.01 ** step })),
  };
}

function pageCommands({ state, timelineView, header, hasHeat }) {
  const toggle = (name, key) =>
    ({ keys: [key], isOn: () => state[name], run: () => state.set({ [name]: !state[name] }) });
  return {
    save: { keys: ["mod+s"], run: () => header.save() },
    help: { keys: ["?"], run: () => byId("help").showModal() },
    heat: { ...toggle("showsHeat", "m"), when: () => hasHeat },
    safeZones: toggle("showsSafeZones", "g"),
    enlarge: toggle("isEnlarged", "f"),
    dismiss: {
      keys: ["escape"],
      run: () => state.set({ isEnlarged: false, isAddingStops: false, selection: new Set() }),
    },
    zoomIn: { keys: ["+", "="], run: () => timelineView.zoom(2) },
    zoomOut: { keys: ["-"], run: () => timelineView.zoom(0.5) },
    zoomToAll: { keys: ["0"], run: () => timelineView.zoomToAll() },
    zoomToShot: { keys: ["z"], run: () => timelineView.zoomToShot() },
  };
}

/** Joins the commands to their buttons and keys. */
class Controls {
  #commands;
  #buttons = [...document.querySelectorAll("[data-command]")];

  constructor(parts) {
    const groups = [
      playbackCommands, editingCommands, filmCommands, slideCommands, textCommands, nudgingCommands, pageCommands,
    ];
    this.#commands = Object.assign({}, ...groups.map((group) => group(parts)));
    for (const button of this.#buttons) {
      button.addEventListener("click", (event) => this.#run(this.#commands[button.dataset.command], event));
    }
    // A clicked button gives up the focus, so that the space bar plays instead of pressing it again.
    addEventListener("click", ({ target, detail }) => detail > 0 && target.closest("button")?.blur());
    addEventListener("keydown", (event) => this.#press(event));
  }

  draw() {
    for (const button of this.#buttons) {
      const { when, isOn } = this.#commands[button.dataset.command];
      if (when) button.ariaDisabled = !when();
      if (isOn) button.ariaPressed = isOn();
    }
  }

  #run(command, event) {
    if (!command.when || command.when()) command.run(event);
  }

  #press(event) {
    const { target, key, altKey } = event;
    const hasModifier = event.ctrlKey || event.metaKey;
    // Shift is part of typing a sign or, on some keyboards, a digit.
    const hasShift = event.shiftKey && (key.length > 1 || /[a-z]/i.test(key));
    const name = `${hasModifier ? "mod+" : ""}${hasShift ? "shift+" : ""}${key.toLowerCase()}`;
    const command = Object.values(this.#commands).find(({ keys }) => keys?.includes(name));
    if (!command || altKey || Controls.#isTheBrowsers(name, target) || byId("help").open) return;
    event.preventDefault();
    // Leaving a field applies what was typed in it, before it is saved or undone.
    if (target.matches(FIELDS)) target.blur();
    this.#run(command, event);
  }

  /** A field keeps every key but those that save and undo, and text that is selected can be copied. */
  static #isTheBrowsers(name, target) {
    if (target.matches("input, textarea, select")) return !/^mod\+(shift\+)?[szy]$/.test(name);
    return name === "mod+c" ? !getSelection().isCollapsed : name === " " && target.matches("button");
  }
}
