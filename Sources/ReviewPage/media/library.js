// The pictures of each source: its video, or the photo and thumbnails that are inside the page.

class MediaLibrary {
  static #mostFeeds = 6;

  #entries;
  #onChange;
  #feeds = new Map();
  #images = new Map();
  #lanes = new WeakMap();
  #casts = new WeakMap();
  /** Goes up whenever another embedded picture can be drawn. */
  imagesLoaded = 0;
  isMuted = false;

  constructor(entries, onChange) {
    this.#entries = new Map(entries.map((entry) => [entry.id, entry]));
    this.#onChange = onChange;
  }

  entry(source) {
    return this.#entries.get(source.id);
  }

  castOf(shot) {
    if (!this.#casts.has(shot)) this.#casts.set(shot, new Cast(this.entry(shot.source).scenes, shot));
    return this.#casts.get(shot);
  }

  /** Brings the videos to the playhead, and stops those that are not seen. */
  follow({ timeline, frame, isPlaying }) {
    const seen = new Set();
    for (const layer of timeline.layers(frame)) {
      const feed = this.feed(layer.shot, timeline);
      if (!feed) continue;
      seen.add(feed);
      feed.video.muted = this.isMuted;
      if (isPlaying) feed.play(layer);
      else feed.show(layer);
    }
    for (const [key, feed] of this.#feeds) {
      if (seen.has(feed)) continue;
      feed.stop();
      if (this.#feeds.size > MediaLibrary.#mostFeeds) this.#close(key);
    }
    const next = timeline.shots[timeline.shotsIn(frame).at(-1).index + 1];
    if (next?.source.isStill) this.#image(this.entry(next.source).photo);
  }

  /** A shot's video, or null for a photo. The two sides of a dissolve get an element each. */
  feed(shot, timeline) {
    if (shot.source.isStill) return null;
    const key = `${this.#lane(shot, timeline)} ${shot.source.id}`;
    if (!this.#feeds.has(key)) this.#feeds.set(key, new VideoFeed(this.entry(shot.source).video, this.#onChange));
    return this.#feeds.get(key);
  }

  /** Plays a file that the user has picked in place of one that could not be opened. */
  relink(source, file) {
    this.entry(source).video.url = URL.createObjectURL(file);
    for (const key of this.#feeds.keys()) this.#close(key);
  }

  /** What to draw for a layer, or null while it is on its way. A thumbnail stands in for a video that has failed. */
  picture({ shot, time }, timeline) {
    const feed = this.feed(shot, timeline);
    if (!feed) return this.#image(this.entry(shot.source).photo);
    if (feed.hasFailed) return this.thumbnail(shot, time);
    return feed.isReady ? feed.video : null;
  }

  /** The thumbnail nearest to `time` seconds into a shot, from within the shot if it has one. */
  thumbnail(shot, time) {
    return this.#image(this.#thumbnailURL(shot, time));
  }

  /** The thumbnail of a shot's middle, once it can be drawn. */
  async loadedThumbnail(shot) {
    const image = Object.assign(new Image(), { src: this.#thumbnailURL(shot, shot.length / 2) });
    await new Promise((resume) => (image.onload = resume));
    return image;
  }

  #thumbnailURL(shot, time) {
    const { thumbnails } = this.entry(shot.source);
    return thumbnails[nearestInShot(thumbnails.length, (at) => thumbnails[at].time, shot, time)].url;
  }

  #image(url) {
    if (!this.#images.has(url)) {
      const onload = () => {
        this.imagesLoaded += 1;
        this.#onChange();
      };
      this.#images.set(url, Object.assign(new Image(), { onload, src: url }));
    }
    const image = this.#images.get(url);
    return image.naturalWidth > 0 ? image : null;
  }

  #lane(shot, timeline) {
    if (!this.#lanes.has(timeline)) {
      let dissolves = 0;
      this.#lanes.set(timeline, timeline.shots.map(({ dissolve }) => (dissolves += dissolve > 0 ? 1 : 0) % 2));
    }
    return this.#lanes.get(timeline)[shot.index];
  }

  #close(key) {
    this.#feeds.get(key).close();
    this.#feeds.delete(key);
  }
}

/** Among samples of a source in order of time, the one nearest to `time` into a shot and not across a cut; or -1. */
function nearestInShot(count, timeOf, shot, time) {
  const first = firstSortedIndex(count, (index) => timeOf(index) >= shot.sourceStart - 1e-3);
  const end = firstSortedIndex(count, (index) => timeOf(index) >= shot.sourceStart + shot.length - 1e-3);
  const nearest = nearestIndex(count, timeOf, shot.sourceStart + time);
  return first < end ? clamp(nearest, first, end - 1) : nearest;
}
