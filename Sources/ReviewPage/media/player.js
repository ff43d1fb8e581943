// Moves the playhead during playback: by the video's clock where there is a video, and otherwise by the wall's.

class Player {
  #state;
  #library;
  #time = 0;
  #last = 0;
  #request = 0;

  constructor(state, library) {
    [this.#state, this.#library] = [state, library];
    // A hidden page gets no animation frames, so its video would run on past the cuts.
    document.addEventListener("visibilitychange", () => state.set({ isPlaying: false }));
  }

  toggle() {
    const state = this.#state;
    cancelAnimationFrame(this.#request);
    if (state.isPlaying) return state.set({ isPlaying: false });
    const { frame, range } = state;
    state.seek(
      frame === range.last || frame === state.timeline.frameCount - 1 ? range.first : frame,
      null,
      { isPlaying: true },
    );
    // From beyond the out point it plays on to the end.
    this.#last = state.frame <= range.last ? range.last : state.timeline.frameCount - 1;
    this.#time = state.time;
    this.#schedule(performance.now());
  }

  #schedule(before) {
    this.#request = requestAnimationFrame((now) => {
      if (!this.#state.isPlaying) return;
      this.#advance(clamp((now - before) / 1000, 0, 0.25));
      this.#schedule(now);
    });
  }

  #advance(elapsed) {
    const state = this.#state;
    const { timeline } = state;
    const shot = timeline.shotsIn(state.frame).at(-1);
    const feed = this.#library.feed(shot, timeline);
    if (!feed || feed.hasFailed) this.#time += elapsed;
    else if (feed.isReady) this.#time = Math.max(this.#time, this.#timeOfVideo(feed, shot));
    const frame = Math.min(this.#last, timeline.frameAt(this.#time));
    const isPlaying = this.#time < timeline.endOf(this.#last) - 1e-6;
    if (frame !== state.frame || !isPlaying) state.seek(frame, null, { isPlaying });
  }

  /** Past its shot's end, the video tells the time only if the next shot goes on from there. */
  #timeOfVideo(feed, shot) {
    const next = this.#state.timeline.shots[shot.index + 1];
    const last = next?.source === shot.source && next.startFrame === shot.endFrame ? next : shot;
    return Math.min(shot.start + feed.time - shot.sourceStart, last.start + last.duration);
  }
}
