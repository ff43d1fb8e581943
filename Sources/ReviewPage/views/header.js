// The title, the clock, and saving.

class Header {
  #state;
  #file;
  #hasSaved = false;

  constructor(state, { title, trackName }) {
    [this.#state, this.#file] = [state, new TrackFile(trackName)];
    document.title = `${title} · rostrum review`;
    setText(byId("title"), title);
    addEventListener("beforeunload", (event) => state.isSaved || event.preventDefault());
    byId("saved-close").addEventListener("click", () => (byId("saved").hidden = true));
  }

  async save() {
    const { version } = this.#state;
    const name = await this.#file.save(savedTrack(this.#state));
    if (name === null) return;
    const quoted = /^\w[\w.-]*$/.test(name) ? name : `'./${name.replaceAll("'", "'\\''")}'`;
    setText(byId("saved-name"), name);
    setText(byId("saved-command"), `rostrum render ${quoted} -o film.mp4`);
    byId("saved").hidden = false;
    this.#hasSaved = true;
    this.#state.markSaved(version);
  }

  draw() {
    const { timeline, time, frame, isSaved, isTrimmed, range } = this.#state;
    setText(byId("summary"), `${counted(timeline.shots.length, "shot")} · ${clockTime(timeline.duration, 0)}`);
    const [start, end] = [timeline.timeOf(range.first), timeline.endOf(range.last)];
    setText(
      byId("kept"),
      isTrimmed ? `Keeps ${clockTime(start, 1)} – ${clockTime(end, 1)} (${clockTime(end - start, 1)})` : "",
    );
    setText(byId("save-status"), isSaved ? (this.#hasSaved ? "Saved" : "") : "Unsaved edits");
    if (!isSaved) byId("saved").hidden = true;
    setText(byId("clock"), clockTime(time));
    setText(byId("frame-number"), `frame ${frame}`);
  }
}
