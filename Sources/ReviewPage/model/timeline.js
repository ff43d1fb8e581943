// What each frame of the output shows. It must give the same numbers as RostrumCore's Timeline.swift.

class FrameRate {
  /** Reads `30000/1001` or `25`. */
  constructor(text) {
    [this.numerator, this.denominator = 1] = String(text).split("/").map(Number);
    this.perSecond = this.numerator / this.denominator;
  }

  seconds(frames) {
    return (frames * this.denominator) / this.numerator;
  }

  frames(seconds) {
    return Math.floor(seconds * this.perSecond + 0.5 + 1e-6);
  }
}

class Source {
  constructor({ id, width, height, frameRate, frameCount = 0, frameTimes }) {
    Object.assign(this, { id, width, height, frameCount, frameTimes });
    this.rate = frameRate ? new FrameRate(frameRate) : null;
    this.isStill = !this.rate;
  }

  /** When a frame starts. `frameCount` gives the end of the last one. */
  timeOf(frame) {
    if (this.frameTimes) return this.frameTimes[clamp(frame, 0, this.frameTimes.length - 1)];
    return this.rate?.seconds(frame) ?? 0;
  }

  frameAt(time) {
    return Math.max(0, firstSortedIndex(this.frameCount, (frame) => this.timeOf(frame) > time + 1e-6) - 1);
  }
}

/** A track laid out in time. Each of its `shots` is a clip with its place in the output. */
class Timeline {
  constructor(track) {
    this.rate = track.output.frameRate ? new FrameRate(track.output.frameRate) : null;
    const sources = new Map(track.sources.map((source) => [source.id, new Source(source)]));
    let [end, nextFrame] = [0, 0];
    this.shots = track.clips.map((clip, index) => {
      const source = sources.get(clip.source);
      const { startFrame = 0, endFrame = 0 } = clip;
      const sourceStart = source.timeOf(startFrame);
      const length = clip.duration ?? source.timeOf(endFrame) - sourceStart;
      const dissolve = index > 0 ? (clip.dissolve ?? 0) : 0;
      const start = Math.max(0, end - dissolve);
      end = start + length;
      const first = this.rate?.frames(start) ?? nextFrame;
      nextFrame = this.rate?.frames(end) ?? first + endFrame - startFrame;
      return {
        index, clip, source, startFrame, endFrame, sourceStart, length, dissolve, first,
        last: nextFrame - 1,
        exactStart: start,
        start: this.rate?.seconds(first) ?? start,
        duration: this.rate?.seconds(nextFrame - first) ?? length,
      };
    });
    this.frameCount = nextFrame;
    this.duration = this.shots.at(-1).start + this.shots.at(-1).duration;
  }

  /** Whether every shot has a frame and room for its dissolves, as Track+Validation.swift asks. */
  get isSound() {
    return this.shots.every((shot, index, shots) => {
      const [before, hasFrame] = [shots[index - 1], shot.last >= shot.first && shot.duration > 0];
      if (!before || !hasFrame) return hasFrame;
      const hasRoom = shot.dissolve <= Math.min(shot.length, before.length - before.dissolve) + 1e-5;
      return hasRoom && shot.first > (shots[index - 2]?.last ?? -1) && shot.last >= before.last;
    });
  }

  /** The shots seen in a frame: one, or during a dissolve the outgoing one and then the incoming one. */
  shotsIn(frame) {
    const seen = [];
    let index = firstSortedIndex(this.shots.length, (at) => this.shots[at].last >= frame);
    while (this.shots[index]?.first <= frame) seen.push(this.shots[index++]);
    return seen;
  }

  /** The seconds from a shot's start at which an output frame falls. */
  clipTime(frame, shot) {
    const offset = frame - shot.first;
    return this.rate?.seconds(offset) ?? shot.source.timeOf(shot.startFrame + offset) - shot.sourceStart;
  }

  timeOf(frame) {
    const [shot] = this.shotsIn(frame);
    return shot.start + this.clipTime(frame, shot);
  }

  endOf(frame) {
    return frame + 1 < this.frameCount ? this.timeOf(frame + 1) : this.duration;
  }

  /** The frame that is showing `time` seconds into the output. */
  frameAt(time) {
    return Math.max(0, firstSortedIndex(this.frameCount, (frame) => this.timeOf(frame) > time + 1e-6) - 1);
  }

  /** The frame of a shot that lies nearest to `time` seconds from its start. */
  frameNear(time, shot) {
    const timeOf = (offset) => this.clipTime(shot.first + offset, shot);
    return shot.first + nearestIndex(shot.last - shot.first + 1, timeOf, time);
  }

  /** One shot's part in one output frame. */
  layer(frame, shot) {
    const { clip, source } = shot;
    const [time, offset] = [this.clipTime(frame, shot), frame - shot.first];
    const sourceFrame = this.rate ? source.frameAt(shot.sourceStart + time) : shot.startFrame + offset;
    const shared = shot.index > 0 ? this.shots[shot.index - 1].last + 1 - shot.first : 0;
    const timeLeft = this.clipTime(shot.last, shot) - time;
    return {
      shot, time,
      sourceFrame: Math.min(sourceFrame, Math.max(0, shot.endFrame - 1)),
      rects: clip.windows.map(({ keyframes }) => windowAt(keyframes, time, source)),
      opacity: offset < shared ? (offset + 0.5) / shared : 1,
      brightness: Math.min(
        clip.fadeIn > 0 ? ramp(time, 0, clip.fadeIn) : 1,
        clip.fadeOut > 0 ? ramp(timeLeft, 0, clip.fadeOut) : 1,
      ),
    };
  }

  layers(frame) {
    return this.shotsIn(frame).map((shot) => this.layer(frame, shot));
  }
}

const isUnsure = (clip) => (clip.confidence ?? 1) < 0.5;
