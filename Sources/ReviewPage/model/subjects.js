// Who and what the analysis found in each source, in its pixels and its seconds.

class Subject {
  /** Each point is a time, the body's four numbers and, when a face is seen, the head's. */
  constructor({ kind, start, end, attention, points }) {
    Object.assign(this, { kind, start, end, attention });
    const rectAt = (numbers, at) =>
      (numbers.length > at ? Rect.from((field) => numbers[at + Rect.fields.indexOf(field)]) : null);
    this.points = points.map((numbers) => ({ time: numbers[0], body: rectAt(numbers, 1), head: rectAt(numbers, 5) }));
    const faced = this.points.filter(({ head }) => head);
    this.hasFace = faced.length > 0;
    // A head that turns away stays where it was on its body, or the camera would jump.
    for (const point of this.hasFace ? this.points.filter(({ head }) => !head) : []) {
      const { head, body } = faced[nearestIndex(faced.length, (index) => faced[index].time, point.time)];
      const { x, y } = Rect.centre(Rect.mapped(head, body, point.body));
      point.head = Rect.around({ x, y }, head.width, head.height);
    }
  }

  isThereAt(time) {
    return time > this.start - 1e-3 && time < this.end - 1e-3;
  }

  /** Its `body`, its `head` or null, and its `core`, which must be seen. Before and after its time it rests. */
  at(time) {
    const { points } = this;
    const next = firstSortedIndex(points.length, (index) => points[index].time > time);
    const [from, to] = [points[Math.max(0, next - 1)], points[Math.min(next, points.length - 1)]];
    const share = from === to ? 0 : ramp(time, from.time, to.time);
    const [body, head] = ["body", "head"].map((part) => from[part] && Rect.mixed(from[part], to[part], share));
    const middle = Rect.scaled(body, 0.65);
    return { body, head, core: head ?? (this.kind === "person" ? { ...middle, y: body.y } : middle) };
  }
}

/** The subjects of one shot, in the shot's own time. */
class Cast {
  /** A subject that is lost is taken up again by one of its kind that starts this soon, where it was. */
  static #longestGap = 2;
  /** How much more a person counts than a thing that draws the eye as much, with a face and without. */
  static #favour = { faced: 6, person: 2 };

  #shot;
  #all;

  /** `scenes` are the source's shots as the analysis cut them, which a shot here may be part of or reach across. */
  constructor(scenes, shot) {
    const [start, end] = [shot.sourceStart, shot.sourceStart + shot.length];
    const own = scenes.filter((scene) => scene.start < end - 1e-3 && scene.end > start + 1e-3);
    this.#shot = shot;
    this.#all = own.flatMap((scene) => (scene.found ??= scene.subjects.map((subject) => new Subject(subject))));
    const shared = (span) => Math.max(0, Math.min(span.end, end) - Math.max(span.start, start));
    const favour = ({ hasFace, kind }) => Cast.#favour[hasFace ? "faced" : kind] ?? 1;
    const standing = (subject) => shared(subject) * favour(subject) * (subject.attention + 0.05);
    const present = this.#all.filter((subject) => shared(subject) > 1e-3);
    /** The picture, less any black bars. */
    this.picture = best(own, shared)?.picture ?? Rect.bounds(shot.source);
    /** Pictures in the picture that last for most of the shot, such as a face cam or the tiles of a call. */
    this.panels = present
      .filter((subject) => subject.kind === "panel" && shared(subject) > shot.length / 2)
      .map((panel) => panel.at(start + shot.length / 2).body);
    /** Those who can be framed, the most looked at first. */
    this.subjects =
      present.filter(({ kind }) => kind !== "panel").sort((one, other) => standing(other) - standing(one));
  }

  /** Those who are there `time` seconds into the shot. */
  at(time) {
    return this.subjects.filter((subject) => subject.isThereAt(this.#shot.sourceStart + time));
  }

  figure(subject, time) {
    return subject.at(this.#shot.sourceStart + time);
  }

  /** Where a subject is at each of `times`, followed through any breaks in which the analysis lost it. */
  figures(subject, times) {
    const chain = this.#chain(subject);
    return times.map((time) => {
      const index = firstSortedIndex(chain.length - 1, (at) => chain[at + 1].start > this.#shot.sourceStart + time);
      return this.figure(chain[index], time);
    });
  }

  /** Up to `count` different leading subjects, beginning with `first` if there is one. */
  leaders(count, first = []) {
    const chosen = [...first];
    for (const subject of this.subjects) {
      if (chosen.length < count && !chosen.some((other) => this.#isSame(subject, other))) chosen.push(subject);
    }
    return chosen;
  }

  /** Whoever `rect` is on at `time`: the one nearest its middle, a face before anything else; or undefined. */
  shownIn(rect, time) {
    const core = (subject) => Rect.centre(this.figure(subject, time).core);
    const inside = this.at(time).filter((subject) => Rect.holds(rect, core(subject)));
    return best(inside, (subject) => subject.hasFace - Math.abs(core(subject).x - Rect.centre(rect).x) / rect.width);
  }

  /** Whether two subjects are one before and after a break, or one is a faceless part of the other. */
  #isSame(subject, other) {
    if (this.#chain(other).includes(subject)) return true;
    const time = (Math.max(subject.start, other.start) + Math.min(subject.end, other.end)) / 2;
    const [one, two] = [subject.at(time).body, other.at(time).body];
    return !subject.hasFace && Math.max(Rect.shareInside(one, two), Rect.shareInside(two, one)) > 0.5;
  }

  #chain(subject) {
    const link = (before, after) => {
      const gap = after.start - before.end;
      if (before.kind !== after.kind || gap < -1e-3 || gap > Cast.#longestGap || after.start <= before.start) return 0;
      const [one, two] = [before.at(before.end).body, after.at(after.start).body];
      return Math.min(Rect.shareInside(one, two), Rect.shareInside(two, one));
    };
    const likeliest = (score) => best(this.subjects.filter((other) => score(other) > 0.3), score);
    const chain = [subject];
    for (let next; (next = likeliest((other) => link(chain.at(-1), other))); ) chain.push(next);
    for (let last; (last = likeliest((other) => link(other, chain[0]))); ) chain.unshift(last);
    return chain;
  }
}
