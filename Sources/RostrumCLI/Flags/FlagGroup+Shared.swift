import Rostrum

/// The flags that mean the same to every command that takes them.
extension FlagGroup {
    static let files = FlagGroup(
        "Output files",
        [
            Flag(
                "-o", "--output", takes: .text("FILE", "the name of a file or folder", completion: .files),
                addsTo: \.outputNames,
                "Where to write. The extension picks the format, `DIR/` keeps each input's name, and `{name}` and "
                    + "`{aspect}` are filled in."),
            Flag("--overwrite", sets: \.output.overwrite, "Replace files that exist. An input is never replaced."),
            Flag("--skip-existing", sets: \.skipsExisting, "Write only the files that do not exist yet."),
        ])

    static let shape = FlagGroup(
        "Shape",
        [
            Flag(
                "--aspect", takes: .aspect, addsTo: \.aspects,
                "The output's shape: `9:16`, `9x16`, `9/16`, `0.5625`, `square`, `portrait` or `landscape`."),
            Flag(
                "--size", takes: .size, addsTo: \.sizes,
                "The output's size, which implies its aspect: `1080x1920`, or `native` for the window's own."),
        ])

    static let encoding = FlagGroup(
        "Encoding",
        [
            Flag(
                "--codec",
                takes: .text("NAME", "a codec's name", completion: .words(["h264", "hevc", "vp9", "av1", "prores"])),
                fills: \.output.video.codec,
                "The video codec: `h264`, `hevc`, `vp9`, `av1`, `prores`, or any encoder's FFmpeg name. "
                    + "Default: `vp9` for WebM, `hevc` for HDR, and otherwise `h264`."),
            Flag(
                "--crf", takes: .number("N", in: 0...63), fills: \.output.video.crf,
                "The encoder's constant rate factor: lower is better and larger."),
            Flag(
                "--preset",
                takes: .text(
                    "NAME", "a preset's name", completion: .words(["ultrafast", "veryfast", "medium", "slow"])),
                fills: \.output.video.preset, "The encoder's trade of speed for size, such as `veryfast` or `slow`."),
            Flag("--sdr", sets: \.output.video.sdr, "Tone-map HDR video to BT.709, rather than keeping it."),
            Flag(
                "--keep-location", sets: \.output.video.keepsLocation,
                "Carry over the tags and subtitles that say where the video was filmed."),
        ])

    static let editors = FlagGroup(
        "Keyframes for editors",
        [
            Flag(
                "--editor", takes: .choice, fills: \.output.editor.target,
                "The program that will read the file. Premiere and Resolve read the same `.xml` differently."),
            Flag(
                "--tolerance", takes: .number("PIXELS", in: 0...100), sets: \.output.editor.tolerance,
                "How far keyframes may stray from the planned move, in pixels of the output. More gives fewer keys."),
            Flag(
                "--media-root", takes: .text("PATH", "a folder's full path"), fills: \.output.editor.mediaRoot,
                #"The media's folder as the editing machine sees it: `/Volumes/Work` or `D:\Footage`."#),
            Flag(
                "--gather", sets: \.output.editor.gathersMedia,
                "Copy the media beside the export, converting stills that editors cannot open."),
        ])

    static let sheet = FlagGroup(
        "Contact sheet",
        [
            Flag(
                "--sheet", takes: .choice, sets: \.output.sheet,
                "What a `.png` or `.jpg` shows of each shot: the source with its windows, the result, or both.")
        ])

    static let region = FlagGroup(
        "Region of interest",
        [
            Flag(
                "--region", takes: .box, sets: \.region,
                "Look only at this part of the picture, in fractions. Results are still in fractions of the whole.")
        ])

    static let weights = FlagGroup(
        "Weights",
        [
            .model,
            Flag("--offline", sets: \.studio.allowsDownloads, to: false, "Fail rather than fetch missing weights."),
        ])

    static let results = FlagGroup(
        "Results", [Flag("--json", sets: \.printsJSON, "Print the results as JSON, one object per line.")])

    static let pictures = FlagGroup(
        "Pictures",
        [
            Flag(
                "--quality", takes: .whole("N", in: 1...100), sets: \.quality,
                "The quality of JPEG and WebP. WebP at 100 is lossless. Default: `\(Settings().quality)`.")
        ])

    static let running = FlagGroup(
        "Running",
        [
            Flag(
                "--threads", takes: .whole("N", in: 1...1024), sets: \.studio.threads,
                "The most threads to keep busy. Results do not depend on it. Default: one for each core."),
            .quiet,
            Flag("--timings", sets: \.printsTimings, "Print the time that each stage took."),
        ])
}

extension Flag {
    static let quiet = Flag("-q", "--quiet", sets: \.isQuiet, "Print no progress or closing lines; notes still appear.")

    static let model = Flag(
        "--model", takes: .folder, fills: \.studio.modelFolder,
        "The folder that holds the weights. Default: `ROSTRUM_MODEL`, or else the user's cache.")

    static func background(_ setting: Setting<Track.Background>) -> Flag {
        Flag(
            "--background", takes: .background, sets: setting,
            "What surrounds a fitted picture: a blurred copy of it, or a colour such as `black` or `'#1a2b3c'`. "
                + "Default: `blur`.")
    }
}
