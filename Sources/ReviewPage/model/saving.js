// Writing the edited track to disk.

/** JSON with each innermost object or list on one line, so that a keyframe reads as a row. */
function trackText(value, indent = "") {
  const isNested = (item) => typeof item === "object" && item !== null;
  if (!isNested(value)) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const inner = `${indent}  `;
  const items = Object.entries(value).map(
    ([name, item]) => (open === "{" ? `${JSON.stringify(name)}: ` : "") + trackText(item, inner),
  );
  if (!Object.values(value).some(isNested)) return open + items.join(", ") + close;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/**
 * The track as it is saved: between its in and out points, with no empty text, and as the oldest version that holds
 * it.
 */
function savedTrack({ track, timeline, range }) {
  const { texts: all = [], ...part } = Cuts.trimmed(track, timeline, range);
  const texts = all.filter(({ text }) => text.trim());
  // As in Track+Version.swift.
  const { safeArea, loudness } = part.output;
  const isNew = texts.length > 0 || part.textStyles?.length > 0 || safeArea || loudness !== undefined ||
    part.clips.some(({ windows, captionPlace }) => windows.length > 2 || captionPlace);
  return { ...part, version: isNew ? 2 : 1, ...(texts.length > 0 && { texts }) };
}

class TrackFile {
  #handle = null;
  #name;

  constructor(name) {
    this.#name = name;
  }

  /** Saves where the user chooses, or as a download where a page cannot ask. Returns the name; null if cancelled. */
  async save(track) {
    const blob = new Blob([trackText(track), "\n"], { type: "application/json" });
    if (!window.showSaveFilePicker) return this.#download(blob);
    try {
      const types = [{ description: "rostrum track", accept: { "application/json": [".json"] } }];
      this.#handle ??= await showSaveFilePicker({ id: "rostrum", suggestedName: this.#name, types });
      const stream = await this.#handle.createWritable();
      await stream.write(blob);
      await stream.close();
      return this.#handle.name;
    } catch (error) {
      this.#handle = null;
      return error.name === "AbortError" ? null : this.#download(blob);
    }
  }

  #download(blob) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: this.#name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return this.#name;
  }
}
