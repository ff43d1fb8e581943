// Finds the shots that were taken from the same place, by their thumbnails.

class Likeness {
  static #size = { width: 16, height: 9 };
  /** Two shots are alike when their middle cell differs by less than this share of the pictures' own contrast. */
  static #tolerance = 0.25;

  #library;
  #context =
    Object.assign(document.createElement("canvas"), Likeness.#size).getContext("2d", { willReadFrequently: true });

  constructor(library) {
    this.#library = library;
  }

  /** Those of `shots` that look like `model`. */
  async shotsLike(model, shots) {
    const [wanted, ...prints] = await Promise.all([model, ...shots].map((shot) => this.#print(shot)));
    const contrast = (print) => {
      const usual = median(print);
      return print.reduce((sum, level) => sum + Math.abs(level - usual), 0) / print.length;
    };
    // The middle difference, and not the mean, lets people move about in front of the same set.
    const isAlike = (print) =>
      median(print.map((level, index) => Math.abs(level - wanted[index]))) <=
        Likeness.#tolerance * Math.min(contrast(print), contrast(wanted));
    return shots.filter((_, index) => isAlike(prints[index]));
  }

  async #print(shot) {
    const { width, height } = Likeness.#size;
    const picture = await this.#library.loadedThumbnail(shot);
    this.#context.imageSmoothingQuality = "high";
    // Black bars are the same in every shot.
    drawRegion(this.#context, picture, shot.source, this.#library.castOf(shot).picture, Rect.bounds(Likeness.#size));
    return [...this.#context.getImageData(0, 0, width, height).data].filter((_, index) => index % 4 < 3);
  }
}
