import Foundation
import Rostrum

extension Command {
    static let reframe = Command(
        name: "reframe",
        summary: "Follow a video's subjects with a window of another shape",
        operands: Operands(usage: "VIDEO...|DIR"),
        discussion: [
            """
            Finds the shots and their subjects, plans a camera path for each, and writes it as video, as a track, or \
            as keyframes for an editor. The default shape is 9:16, with the source's short side: 1080p gives \
            1080x1920. The closing lines list the times at which the framing is unsure.
            """
        ],
        groups: [
            camera, .shape, .files, .part, .captions, .live, .encoding, .editors, .sheet, .engine, .weights, .running,
        ],
        examples: [
            Example("Write talk.9x16.mp4", "talk.mp4 --aspect 9:16"),
            Example("Look at the framing before a long render", "talk.mp4 -o review.html -o talk.json"),
            Example("Make two shapes from one analysis", "talk.mp4 --aspect 1:1 --aspect 4:5 -o out/"),
            Example("Follow whoever is at the left, 12 seconds in", "match.mp4 --follow 0.2,0.5@0:12"),
            Example("Follow something wherever it appears", "race.mp4 --follow 'the red car'"),
            Example(
                "Make two captioned shorts",
                "talk.mp4 --platform tiktok --captions talk.srt --part 0:10-0:40 --part 2:05-2:50 -o short{part}.mp4"),
            Example("Reframe a stream between two pipes", "- --live -o -"),
            Example("Finish a batch that was interrupted", "clips/ -o vertical/ --skip-existing"),
        ]
    ) { run in
        let settings = run.settings
        try settings.checkLive()
        var chosen = settings.reframe
        (chosen.span, chosen.parts) = (try settings.span, settings.parts)
        for followed in settings.followed {
            switch followed {
            case .point(let target): chosen.follow.append(target)
            case .name(let name): chosen.followedNames.append(name)
            }
        }
        let options = chosen
        let usual = options.style == .documentary ? "documentary" : AspectRatio.portrait.label
        let tag = options.platform?.description ?? usual
        let names = OutputNames(films: settings, shapes: settings.shapes, tag: tag)
        if settings.isLive { return try await run.reframeLive(names: names) }
        let items = try names.plan(settings.inputs(.videos))
        try await Batch(run: run, items: items).perform { item, progress in
            var own = options
            own.captions = try settings.captions(for: item.input, among: items.count)
            let outcome = try await run.studio.reframe(
                item.input.url, to: item.destinations, options: own, output: settings.output, progress: progress)
            return Report(outcome, for: item.destinations)
        }
    }

    private static let camera = FlagGroup(
        "Camera",
        [
            Flag(
                "--platform", takes: .choice, fills: \.reframe.platform,
                "Make a film for this app: 1080x1920, with faces and text clear of its buttons, at -14 LUFS."),
            Flag(
                "--layout", takes: .choice, sets: \.reframe.layout,
                "How each shot fills the output: `crop` with one window, `fit` with the whole picture over a "
                    + "background, `split` with a window for each subject, or `auto` to choose as the picture needs."),
            Flag(
                "--style", takes: .choice, sets: \.reframe.style,
                "`documentary` adds slow zooms, and keeps the source's shape unless another is asked for."),
            Flag(
                "--follow", takes: .follow, addsTo: \.followed,
                "Make what the words name the subject wherever it appears. Any but `person`, `cat` and `dog` need a "
                    + "further model of \(Studio.Model.phrases.bytes.inMegabytes). Or make the thing at a point, in "
                    + "fractions, the subject of its shot, or of the span up to END."),
            Flag(
                "--responsiveness", takes: .number("N", in: 0...1), sets: \.reframe.responsiveness,
                "How readily the camera moves, from 0 (locked off) to 1 (following closely)."),
            .background(\.reframe.background),
            Flag(
                "--keep-subtitles", sets: \.reframe.keepsSubtitles,
                "Keep burnt-in subtitles whole in a band of their own, with `--layout crop` too."),
            Flag(
                "--no-keep-subtitles", sets: \.reframe.keepsSubtitles, to: false,
                "Give burnt-in subtitles no band, though the window may slice them."),
            Flag(
                "--looks-per-second", takes: .number("N", in: 0.1...60), sets: \.reframe.looksPerSecond,
                "How often the engine looks at the picture, and in fast action up to twice that. More is slower."),
        ])
}

/// A value of `--follow`.
enum Followed: Sendable {
    case point(ReframeOptions.Follow)
    case name(String)
}

extension ValueKind<Followed> {
    fileprivate static let follow = Self(
        "WORDS|X,Y@TIME[-END]", "words such as 'the red car', or a point in fractions and a time, such as 0.2,0.5@0:12"
    ) { text in
        // A point with a slip in it must not be taken for words.
        if text.contains(where: \.isLetter), !text.contains("@"), !text.contains(#/^[\d.\s]+,/#) { return .name(text) }
        guard let (point, when) = ValueKind<FractionPoint>.point.readTimed(text) else { return nil }
        let words = when.split(separator: "-", omittingEmptySubsequences: false)
        let times = words.compactMap { Double(clockTime: String($0)) }
        guard times.count == words.count, times.count <= 2 else { return nil }
        return .point(ReframeOptions.Follow(point: point, time: times[0], end: times.dropFirst().first))
    }
}
