// Shades the parts of the result that an app's buttons and bars cover.

class SafeZones {
  static #names = { tiktok: "TikTok", reels: "Reels", shorts: "Shorts" };
  /** The share of each side that broadcasters keep titles within. */
  static #titleSafe = 0.9;

  #state;
  #areas;
  #menu = byId("safe-zone");

  /** `platforms` are offered for a film of their shape. */
  constructor(state, platforms) {
    const { output } = state.track;
    const isUpright = Math.abs(Rect.aspect(output) - 9 / 16) < 0.01;
    const zones =
      (isUpright ? platforms : []).map(({ name, area }) => ({ name: SafeZones.#names[name] ?? name, area }));
    const isPlanned = ({ area }) =>
      output.safeArea && Rect.fields.every((field) => Math.abs(area[field] - output.safeArea[field]) < 1);
    if (output.safeArea && !zones.some(isPlanned)) zones.push({ name: "As planned", area: output.safeArea });
    zones.push({ name: "Title safe", area: Rect.scaled(Rect.bounds(output), SafeZones.#titleSafe) });
    [this.#state, this.#areas] = [state, zones.map(({ area }) => area)];
    this.#menu.append(...zones.map((zone) => new Option(zone.name, zone.name)));
    this.#menu.selectedIndex = Math.max(0, zones.findIndex(isPlanned));
    this.#menu.addEventListener("change", () => state.set({ showsSafeZones: true }));
  }

  draw() {
    const { showsSafeZones, track } = this.#state;
    byId("safe-area").hidden = !showsSafeZones;
    placeOver(byId("safe-area"), this.#areas[this.#menu.selectedIndex], track.output);
  }
}
