import Foundation
import Rostrum
import RostrumPerception

extension Command {
    static let slideshow = Command(
        name: "slideshow",
        summary: "Make a Ken Burns film from photos",
        operands: Operands(usage: "PHOTO...|DIR|LIST.txt"),
        discussion: [
            """
            Gives each photo a move that suits it, and writes the film as video, as a track, or as keyframes for an \
            editor. The default size is 1920x1080. Files run in the order given; a folder runs by date taken, \
            and by name where there is none. Videos among them become reframed shots. A file that cannot \
            be read is named and left out, and the exit status is then 1.
            """
        ],
        groups: [film, moves, .shape, .files, .encoding, .editors, .sheet, .engine, .weights, .running],
        examples: [
            Example("Write holiday.slideshow.mp4", "holiday/ --music song.mp3"),
            Example("Make an upright film as long as its song", "holiday/ --aspect 9:16 --music song.mp3 --fit-music"),
            Example(
                "Open with a title, and change photos in time with the song",
                "holiday/ --title Whitby --music song.mp3 --on-beat"),
            Example("Hand the moves to Final Cut Pro", "a.jpg b.jpg --duration 8 -o moves.fcpxml --gather"),
        ]
    ) { run in
        let (settings, inputs) = (run.settings, run.settings.operands.map(Input.init(media:)))
        if let fault = inputs.lazy.compactMap(\.fault).first { throw fault }
        var options = settings.slideshow
        if options.changesOnBeats, options.music.isEmpty { throw RostrumError.usage("--on-beat needs --music FILE.") }
        options.length = try settings.slideshowLength ?? options.length
        // This holds for the whole process, so it is the command's to ask for and not the library's.
        Heap.returnLargeBlocksAtOnce()
        let names = OutputNames(films: settings, shapes: settings.shapes, tag: "slideshow")
        try await Batch(run: run, items: names.plan([inputs[0]])).perform { [options] item, progress in
            Report(
                try await run.studio.slideshow(
                    inputs.map(\.url), to: item.destinations, options: options, output: settings.output,
                    progress: progress))
        }
    }

    private static let film = FlagGroup(
        "Film",
        [
            Flag("--duration", takes: .time, fills: \.photoDuration, "The length of each photo. Default: `5`."),
            Flag("--total", takes: .time, fills: \.totalDuration, "The length of the whole film."),
            Flag("--fit-music", sets: \.fitsMusic, "Make the film as long as its music."),
            Flag("--on-beat", sets: \.slideshow.changesOnBeats, "Change photos on the music's beats and bars."),
            Flag(
                "--title", takes: .text("TEXT", "the title's words"), fills: \.slideshow.title,
                "Words that open the film."),
            Flag("--transition", takes: .choice, sets: \.slideshow.transition, "How one photo gives way to the next."),
            Flag("--transition-duration", takes: .time, sets: \.slideshow.transitionDuration, "How long that takes."),
            Flag(
                "--fade", takes: .time, sets: \.slideshow.fadeDuration,
                "The length of the opening and closing fades from and to black."),
            Flag(
                "--skip-similar", sets: \.slideshow.skipsSimilarPhotos,
                "Keep one of each run of near-identical photos: that with the best faces, or else the sharpest."),
            Flag("--fps", takes: .frameRate, sets: \.slideshow.frameRate, "Frames a second. Default: `30`."),
            Flag(
                "--music", takes: .sounds, addsTo: \.slideshow.music,
                "Sound files that play one after another, looped or cut to the film's length."),
            Flag("--music-fade", takes: .time, sets: \.slideshow.musicFadeOut, "The length of the music's last fade."),
        ])

    private static let moves = FlagGroup(
        "Moves",
        [
            Flag(
                "--layout", takes: .choice([Layout.auto, .crop, .fit]), sets: \.slideshow.layout,
                "Whether photos fill the frame or are shown whole. `auto` fits cards, and what no move would serve."),
            .background(\.slideshow.background),
            Flag(
                "--move", takes: .choice, sets: \.slideshow.move,
                "The move for photos to which a list gives none: "
                    + SlideMove.allCases.map { "`\($0)`" }.listed(with: "or") + "."),
            Flag(
                "--speed", takes: .number("N", in: 0.1...4), sets: \.slideshow.speed,
                "The pace of the moves, as a multiple of the usual."),
            Flag(
                "--zoom", takes: .number("N", in: 1...4), fills: \.slideshow.zoom,
                "How close a push comes, where 1 is no zoom. Default: 1.15, or up to 1.5 on a photo with the detail."),
        ])
}

extension Settings {
    fileprivate var slideshowLength: SlideshowOptions.Length? {
        get throws {
            if fitsMusic, slideshow.music.isEmpty { throw RostrumError.usage("--fit-music needs --music FILE.") }
            let lengths: [SlideshowOptions.Length?] = [
                photoDuration.map { .perPhoto($0) }, totalDuration.map { .total($0) }, fitsMusic ? .music : nil,
            ]
            let given = lengths.compactMap { $0 }
            guard given.count <= 1 else {
                throw RostrumError.usage("--duration, --total and --fit-music each set the length; give only one.")
            }
            return given.first
        }
    }
}

extension ValueKind<FrameRate> {
    fileprivate static let frameRate = Self("RATE", "a rate such as 25, 29.97 or 30000/1001") { FrameRate($0) }
}

extension ValueKind<URL> {
    /// Only a sound file's name continues the list, so that photos may follow it.
    fileprivate static let sounds = Self(
        syntax: ValueSyntax(placeholder: "FILE...", expectation: "a sound file", completion: .files) { word in
            ["mp3", "m4a", "aac", "wav", "flac", "ogg", "oga", "opus", "aif", "aiff", "wma", "mka", "ac3", "caf"]
                .contains(URL(typed: word).pathExtension.lowercased())
        },
        read: file.read)
}
