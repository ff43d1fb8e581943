// Draws texts on the result, by the rules of docs/track-format.md and in the browser's fonts.

const Lettering = {
  /** In ems: from one line to the next, from a line's middle to its baseline, and the edge round the letters. */
  linePitch: 1.25,
  baseline: 0.36,
  edge: 0.09,
  /** What a text that does not fit is shrunk by, at each try. */
  shrinking: 0.92,

  /** Draws the texts that `Texts.shown` gave. Captions share their place, one above the other. */
  draw(context, shown, clip, track) {
    const captions = shown.filter(({ text }) => !text.place && text.text.trim());
    for (const entry of shown) {
      const group = entry.text.place ? [entry] : entry === captions[0] ? captions : [];
      if (group.length > 0) Lettering.drawGroup(context, group, Texts.placeOf(entry.text, clip, track.output), track);
    }
  },

  drawGroup(context, group, place, track) {
    const linesAt = (scale) => group.flatMap(({ text, time }) => {
      const style = Texts.styleOf(track, text);
      const em = style.size * scale;
      const font = `${style.bold ? "bold " : ""}${em}px "${CSS.escape(style.font)}", "Noto Sans", sans-serif`;
      context.font = font;
      const spoken = style.highlight ? Texts.spoken(text, time) : null;
      const lines = Lettering.wrapped(context, text.text, place.width - 2 * Lettering.edge * em);
      return lines.map((line) => ({ ...line, style, em, font, spoken }));
    });
    const heightOf = (lines) => lines.reduce((sum, { em }) => sum + Lettering.linePitch * em, 0);
    let [scale, lines] = [1, linesAt(1)];
    while (lines[0]?.em > 1 && (heightOf(lines) > place.height + 0.5 || lines.some(({ isTooWide }) => isTooWide))) {
      lines = linesAt((scale *= Lettering.shrinking));
    }
    let top = place.y + (place.height - heightOf(lines)) / 2;
    for (const line of lines) {
      Lettering.drawLine(context, line, Rect.centre(place).x, top + (Lettering.linePitch * line.em) / 2);
      top += Lettering.linePitch * line.em;
    }
  },

  /** The lines of `text`, each with its `start` in it. A paragraph that needs several has them about equally long. */
  wrapped(context, text, room) {
    const widthOf = (part) => context.measureText(part).width;
    return [...text.matchAll(/^.*$/gm)].flatMap(({ 0: paragraph, index }) => {
      const breaks = [
        ...paragraph.matchAll(/\s(?=\S)|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，！？](?=[\p{L}\p{N}])/gu),
      ];
      const ends = [...breaks.map((found) => found.index + found[0].length), paragraph.length];
      const filled = (width) => ends.reduce((lines, end) => {
        const last = lines.at(-1);
        if (last && widthOf(paragraph.slice(last.start, end).trim()) <= width) last.end = end;
        else lines.push({ start: last?.end ?? 0, end });
        return lines;
      }, []);
      const count = filled(room).length;
      const narrowest = count > 1 ? firstSortedIndex(Math.floor(room), (width) => filled(width).length <= count) : room;
      return filled(narrowest + 1 < room ? narrowest : room).map(({ start, end }) => {
        const words = paragraph.slice(start, end).trimEnd();
        return { words, start: index + start, isTooWide: widthOf(words) > room };
      });
    });
  },

  drawLine(context, { words, start, style, em, font, spoken }, x, middle) {
    const isRightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(words);
    context.save();
    Object.assign(context, {
      font, textAlign: "center", direction: isRightToLeft ? "rtl" : "ltr", lineJoin: "round",
      lineWidth: 2 * Lettering.edge * em, strokeStyle: style.outline, fillStyle: style.colour,
    });
    const [{ width }, baseline] = [context.measureText(words), middle + Lettering.baseline * em];
    context.strokeText(words, x, baseline);
    context.fillText(words, x, baseline);
    if (spoken) {
      // The line is drawn again through a gap, so that letters which join keep their shapes.
      const edgeAt = (at) => context.measureText(words.slice(0, clamp(at - start, 0, words.length))).width - width / 2;
      const [from, to] = spoken.map((at) => x + (isRightToLeft ? -edgeAt(at) : edgeAt(at)));
      context.beginPath();
      context.rect(from, middle - em, to - from, 2 * em);
      context.clip();
      Object.assign(context, { fillStyle: style.highlight }).fillText(words, x, baseline);
    }
    context.restore();
  },
};
