/// A script that builds a composition in After Effects: a table of media and layers, and the code that reads it.
struct AfterEffectsScript: EditorFormat {
    static let fileExtension: String = "jsx"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        // A composition has at most 99 frames a second.
        Abilities(
            program: "After Effects", soundTracks: false,
            rate: { FrameRate($0.numerator, $0.denominator * Int(($0.framesPerSecond / 99).rounded(.up))) },
            subtitles: nil)
    }

    let edit: Edit
    let export: Export

    func text() throws -> String {
        let sides = [edit.size.width, edit.size.height]
        guard edit.rate.seconds(edit.frameCount) <= 10800, sides.allSatisfy((4...30000).contains) else {
            throw RostrumError.writing(
                export.url, cause: "After Effects takes at most 3 hours, and 4 to 30000 pixels a side",
                remedy: "export a shorter part, or choose another size")
        }
        let starts =
            edit.shots.map { ($0.media.link, $0.mediaStart - $0.frames.lowerBound) }
            + edit.music.cues.map { ($0.piece.link, $0.mediaStart - $0.frames.lowerBound) }
        if let (link, _) = starts.first(where: { edit.rate.seconds($0.1) > 10800 }) {
            throw RostrumError.writing(
                export.url, cause: "After Effects cannot start more than 3 hours into '\(link.localURL.displayPath)'",
                remedy: "cut the part that you need into a file of its own first")
        }
        let links = edit.media.map(\.link) + edit.music.pieces.map(\.link)
        let film = JSONText.block([
            ("name", .string(export.title)), ("width", .whole(edit.size.width)), ("height", .whole(edit.size.height)),
            ("rate", row([Double(edit.rate.numerator), Double(edit.rate.denominator)])),
            ("frames", .whole(edit.frameCount)), ("files", .list(links.map { .word($0.encodedPath) })),
            ("layers", .list(edit.music.cues.map(layer) + edit.shots.flatMap(layers))),
            edit.texts.isEmpty ? nil : ("texts", .list(edit.texts.joined().map(text(of:)))),
        ])
        return Self.opening + Self.ascii(film.lines.joined(separator: "\n")) + ");\n"
    }

    /// ExtendScript guesses a file's encoding, and ends a string at U+2028.
    private static func ascii(_ text: String) -> String {
        text.utf16.map { $0 < 127 ? String(UnicodeScalar(UInt8($0))) : String(format: "\\u%04x", $0) }.joined()
    }

    private func row(_ numbers: [Double]) -> JSONText {
        JSONText.literal("[" + numbers.map { $0.decimal(places: 6) }.joined(separator: ", ") + "]")
    }

    /// Rows of a timeline frame and a value, or `nil` when there are none.
    private func keys(_ name: String, _ values: [(frame: Int, value: [Double])], origin: Int) -> JSONText.Field? {
        guard !values.isEmpty else { return nil }
        let parameter = Parameter(values.map { ($0.frame, $0.value.map { $0.rounded(places: 6) }) })
        let rows = parameter.keys.isEmpty ? [(frame: 0, value: parameter.value)] : parameter.keys
        return (name, .list(rows.map { row([Double(origin + $0.frame)] + $0.value) }))
    }

    private func span(_ frames: Range<Int>, mediaStart: Int) -> [JSONText.Field?] {
        [("from", .whole(frames.lowerBound)), ("to", .whole(frames.upperBound)), ("skip", .whole(mediaStart))]
    }

    private func layer(_ cue: MusicTrack.Cue) -> JSONText {
        let gain = cue.gain.map { (frame: $0.frame, value: [$0.decibels, $0.decibels]) }
        let file: JSONText.Field = ("file", .whole(edit.media.count + cue.piece.number - 1))
        return .block(
            [("name", .word("Music")), file, ("isMusic", .whole(1))] + span(cue.frames, mediaStart: cue.mediaStart)
                + [keys("levels", gain, origin: cue.frames.lowerBound)])
    }

    /// A text layer is placed by the baseline of its first line.
    private func text(of card: Card) -> JSONText {
        let (line, style) = (card.lines(in: edit.size)[0], card.parts[0].style)
        func parts(of colour: Colour) -> JSONText {
            row([colour.red, colour.green, colour.blue].map { Double($0) / 255 })
        }
        let fields: [JSONText.Field?] = [
            ("words", .string(card.text(in: edit.size).replacing("\n", with: "\r"))),
            ("from", .whole(card.frames.lowerBound)), ("to", .whole(card.frames.upperBound)),
            ("font", .string(style.font.filter { $0 != " " } + (style.isBold ? "-Bold" : "-Regular"))),
            ("size", .number(line.em, places: 2)), ("leading", .number(line.height, places: 2)),
            ("fill", parts(of: style.colour)), ("stroke", parts(of: style.outline)),
            ("edge", .number(2 * Card.edge * line.em, places: 2)), ("position", row([card.place.midX, line.baseline])),
        ]
        return .line(fields)
    }

    /// A later shot lies on top and dissolves in. The one beneath fades as well only where it would show through.
    private func layers(of shot: Shot) -> [JSONText] {
        let isNextDimmed = edit.shots.dropFirst(shot.number).first?.layers[0].content == .backdrop
        let isHidden = edit.fillsFrame(shot: shot.number + 1) && !isNextDimmed
        let levels = shot.opacity(dissolvingIn: true, dissolvingOut: !isHidden)
        return shot.layers.enumerated().map { index, layer in
            let opacity = layer.dimmed(levels).map { (frame: $0.frame, value: [100 * $0.value]) }
            var fields: [JSONText.Field?] = [
                ("name", .word("Shot \(shot.number)" + (layer.content == .picture ? "" : " background")))
            ]
            fields += span(shot.frames, mediaStart: shot.media.source.isStill ? 0 : shot.mediaStart)
            if let colour = layer.colour {
                fields.append(("colour", row([colour.red, colour.green, colour.blue].map { Double($0) / 255 })))
            } else {
                fields += picture(layer, in: shot) + [index == shot.soundLayer ? nil : ("isMuted", .whole(1))]
            }
            return .block(fields + [keys("opacity", opacity, origin: shot.frames.lowerBound)])
        }
    }

    private func picture(_ layer: Layer, in shot: Shot) -> [JSONText.Field?] {
        func keys(_ name: String, _ value: (Layer.Key) -> [Double]) -> JSONText.Field? {
            self.keys(name, layer.keys.map { ($0.frame, value($0)) }, origin: shot.frames.lowerBound)
        }
        let blur = JSONText.number(2 * edit.blur(at: layer.keys[0], of: shot.media), places: 1)
        return [
            ("file", .whole(shot.media.number - 1)),
            keys("position") { [$0.picture.midX, $0.picture.midY, 0] },
            keys("scale") { key in
                let percent = 100 * Pose(key, source: shot.media.source.size, output: edit.size).scale
                return [percent, percent, 100]
            },
            layer.croppedSides.isEmpty
                ? nil : keys("crop") { key in Layer.Side.allCases.map { layer.crop($0, at: key) } },
            layer.content == .backdrop ? ("blur", blur) : nil,
        ]
    }

    /// ECMAScript 3, which is all that ExtendScript knows.
    private static let opening: String = """
        // Made by rostrum. In After Effects, choose File > Scripts > Run Script File.
        // Times are frames of the composition, and each key is [frame, value...].
        (function (film) {
          function seconds(frames) {
            return frames * film.rate[1] / film.rate[0];
          }

          function load(path) {
            var file = new File(path);
            if (file.exists) return app.project.importFile(new ImportOptions(file));
            throw new Error("Cannot find " + file.fsName + "; export again, naming the folder that holds the media.");
          }

          function animate(property, keys, convert) {
            if (!keys) return;
            var times = [], values = [], linear = KeyframeInterpolationType.LINEAR, i;
            for (i = 0; i < keys.length; i++) {
              var value = keys[i].length > 2 ? keys[i].slice(1) : keys[i][1];
              times.push(seconds(keys[i][0]));
              values.push(convert ? convert(value) : value);
            }
            if (keys.length === 1) return property.setValue(values[0]);
            property.setValuesAtTimes(times, values);
            for (i = 1; i <= keys.length; i++) {
              property.setInterpolationTypeAtKey(i, linear, linear);
              if (!property.isSpatial) continue;
              property.setSpatialAutoBezierAtKey(i, false);
              property.setSpatialTangentsAtKey(i, [0, 0, 0], [0, 0, 0]);
            }
          }

          function crop(layer, item, keys) {
            var mask = layer.property("ADBE Mask Parade").addProperty("ADBE Mask Atom");
            animate(mask.property("ADBE Mask Shape"), keys, function (cut) {
              var left = cut[0] * item.width, right = (1 - cut[2]) * item.width;
              var top = cut[1] * item.height, bottom = (1 - cut[3]) * item.height;
              var shape = new Shape();
              shape.vertices = [[left, top], [right, top], [right, bottom], [left, bottom]];
              shape.closed = true;
              return shape;
            });
          }

          function blur(layer, amount) {
            var effect = layer.property("ADBE Effect Parade").addProperty("ADBE Gaussian Blur 2");
            effect.property(1).setValue(amount);
            effect.property(3).setValue(1); // Repeat Edge Pixels
          }

          function add(comp, items, plan) {
            var item = items[plan.file];
            var layer = plan.colour
              ? comp.layers.addSolid(plan.colour, plan.name, film.width, film.height, 1)
              : comp.layers.add(item);
            layer.name = plan.name;
            layer.startTime = seconds(plan.from - plan.skip);
            layer.inPoint = seconds(plan.from);
            layer.outPoint = seconds(plan.to);
            if (plan.isMuted && layer.hasAudio) layer.audioEnabled = false;
            if (plan.isMusic) {
              if (layer.hasVideo) layer.enabled = false;
              return animate(layer.property("ADBE Audio Group").property("ADBE Audio Levels"), plan.levels);
            }
            var transform = layer.property("ADBE Transform Group");
            animate(transform.property("ADBE Position"), plan.position);
            animate(transform.property("ADBE Scale"), plan.scale);
            animate(transform.property("ADBE Opacity"), plan.opacity);
            if (plan.crop) crop(layer, item, plan.crop);
            if (plan.blur) blur(layer, plan.blur);
          }

          function write(comp, plan) {
            var layer = comp.layers.addText(plan.words);
            layer.inPoint = seconds(plan.from);
            layer.outPoint = seconds(plan.to);
            var source = layer.property("ADBE Text Properties").property("ADBE Text Document"), look = source.value;
            look.font = plan.font;
            look.fontSize = plan.size;
            look.leading = plan.leading;
            look.applyFill = true;
            look.fillColor = plan.fill;
            look.applyStroke = true;
            look.strokeColor = plan.stroke;
            look.strokeWidth = plan.edge;
            look.strokeOverFill = false;
            look.justification = ParagraphJustification.CENTER_JUSTIFY;
            source.setValue(look);
            layer.property("ADBE Transform Group").property("ADBE Position").setValue(plan.position);
          }

          app.beginUndoGroup("rostrum");
          try {
            var items = [], i;
            for (i = 0; i < film.files.length; i++) items.push(load(film.files[i]));
            var comp = app.project.items.addComp(
              film.name, film.width, film.height, 1, seconds(film.frames), 1 / seconds(1));
            for (i = 0; i < film.layers.length; i++) add(comp, items, film.layers[i]);
            for (i = 0; film.texts && i < film.texts.length; i++) write(comp, film.texts[i]);
            comp.openInViewer();
          } finally {
            app.endUndoGroup();
          }
        })(
        """
}
