// One video element, steered in the source's own time.

class VideoFeed {
  #offset;
  #wanted = null;
  #presented = null;
  /** The shot that it is playing, or null while it rests. */
  #shot = null;

  /** `offset` is the element's time at which the source's first frame appears. */
  constructor({ url, offset }, onChange) {
    this.#offset = offset;
    this.video = Object.assign(document.createElement("video"), { preload: "auto", playsInline: true, src: url });
    for (const event of ["loadeddata", "canplay", "seeked", "error"]) {
      this.video.addEventListener(event, () => {
        this.#seekIfIdle();
        onChange();
      });
    }
    const notePresented = (_, { mediaTime }) => {
      this.#presented = mediaTime;
      if (!this.#shot) onChange();
      this.video.requestVideoFrameCallback(notePresented);
    };
    this.video.requestVideoFrameCallback?.(notePresented);
  }

  get hasFailed() {
    return this.video.error !== null || (this.video.readyState > 0 && this.video.videoWidth === 0);
  }

  /** Whether it shows the frame that was last asked for, and not one on the way there. */
  get isReady() {
    return this.#isIdle && this.#wanted === null;
  }

  get #isIdle() {
    return this.video.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA && !this.video.seeking && !this.hasFailed;
  }

  /** The source time on show. The presented frame's own time keeps windows exact at a cut; the clock runs apart. */
  get time() {
    const { currentTime, ended } = this.video;
    if (ended) return Infinity;
    const isFresh = this.#presented !== null && Math.abs(this.#presented - currentTime) < 0.2;
    return (isFresh ? this.#presented + 0.001 : currentTime) - this.#offset;
  }

  /** Rests on a layer's frame. Aiming at its middle keeps rounding from landing on a neighbour. */
  show({ shot: { source }, sourceFrame }) {
    this.stop();
    this.#wanted = (source.timeOf(sourceFrame) + source.timeOf(sourceFrame + 1)) / 2 + this.#offset;
    this.#seekIfIdle();
  }

  /** Plays a layer, and runs straight on from a shot that ends where this one starts. */
  play(layer) {
    if (this.#shot === layer.shot) return;
    if (this.#shot?.endFrame !== layer.shot.startFrame) this.show(layer);
    this.#shot = layer.shot;
    // A refusal means that it was paused again or cannot be played, which `hasFailed` tells.
    this.video.play().catch(() => {});
  }

  stop() {
    this.#shot = null;
    this.video.pause();
  }

  close() {
    this.video.removeAttribute("src");
    this.video.load();
  }

  /** One seek at a time, so that scrubbing does not keep restarting the decoder. */
  #seekIfIdle() {
    if (this.#wanted === null || !this.#isIdle) return;
    if (Math.abs(this.video.currentTime - this.#wanted) > 1e-4) {
      this.#presented = null;
      this.video.currentTime = this.#wanted;
    }
    this.#wanted = null;
  }
}
