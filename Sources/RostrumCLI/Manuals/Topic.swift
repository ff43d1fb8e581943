/// A part of the manuals that holds for every command.
struct Topic {
    let title: String
    var paragraphs: [String] = []
    var entries: [(term: String, meaning: String)] = []

    static let all: [Topic] = [
        Topic(
            title: "Conventions",
            paragraphs: [
                """
                Flags and files come in any order after the command. A value follows its flag or is joined to it, as \
                in `--aspect=9:16`. Everything after `--` is a file, even if it begins with a dash. A flag that \
                takes one value may be given once.
                """,
                """
                Results go to standard output; progress, notes and closing lines go to standard error. `--json` \
                prints one object per line, in the order of the inputs.
                """,
                """
                Coordinates are those of the picture as a viewer sees it, from its top left corner. Windows are in \
                pixels; boxes and points are fractions of the width and height. Times read `12.5`, `0:12.5` or \
                `00:00:12.500`.
                """,
            ]),
        Topic(
            title: "Output names",
            paragraphs: [
                """
                `-o` may be given several times, and one analysis serves them all. In a name, `{name}` stands for the \
                input's name without its extension, `{aspect}` for the shape, such as `9x16`, and `{part}` for the \
                number of each `--part`. `-o DIR/` keeps \
                each input's name, adding the shape when there are several. Without `-o`, the result goes beside its \
                input, as `talk.9x16.mp4` does. Missing folders are made.
                """,
                """
                A file appears whole or not at all. One that exists is replaced only with `--overwrite`, and an \
                input never is. The new file has the old one's permissions. If an input changes during the run, \
                nothing more is written.
                """,
                """
                The photos and videos in an input folder count as inputs unless rostrum made them, so a second run \
                redoes the same files. It knows its own files by an extended attribute, `user.rostrum.made`. Where a \
                copy or a file system such as exFAT has dropped that, it takes them for yours and keeps them.
                """,
            ]),
        Topic(
            title: "Formats",
            paragraphs: ["For `reframe`, `slideshow` and `render`, each output's extension picks its format."],
            entries: [
                (".mp4 .m4v .mov .mkv .webm", "Video."),
                (".json", "The track: sparse keyframes that a person can edit and `render` reads."),
                (".csv", "The window in every frame."),
                (".srt .vtt .ass", "The captions and titles, as they are timed in the film."),
                (".html", "A page on which to review and correct the framing."),
                (".png .jpg", "A contact sheet of the shots."),
                (".fcpxml .xml .otio .mlt .jsx .ffmpeg .css", "Keyframes for editing programs, FFmpeg and browsers."),
            ]),
        Topic(
            title: "Batches",
            paragraphs: [
                """
                Given several files or a folder, a command goes on past a bad file and ends with a summary. Photos \
                are worked on side by side, within `--threads`. An input fails if its output would have the name of \
                another input, or of an earlier input's output. `--skip-existing` lets a second run do only what \
                the first did not. Notes name what is passed over in a folder, except hidden files and sidecars.
                """,
                """
                Any number of runs can share one cache and one output folder, so GNU Parallel can spread a batch: \
                `parallel -j 4 rostrum reframe --threads 2 --skip-existing -o out/ -- ::: *.mp4`. Its `--sshlogin` \
                takes the same line to other machines that have rostrum and see the same folders.
                """,
            ]),
        Topic(
            title: "Environment",
            entries: [
                ("ROSTRUM_MODEL", "A folder that holds the weights, as `--model` names one."),
                ("XDG_CACHE_HOME", "Where the weights are otherwise kept, in `rostrum`. Default: `~/.cache`."),
                ("HF_ENDPOINT", "A mirror of huggingface.co from which to fetch them."),
                ("HF_TOKEN", "A token for the hub or its mirror. No other host is sent it."),
                ("HF_HUB_OFFLINE", "Set to `1`, it forbids fetching, as `--offline` does."),
                (
                    "HF_HUB_CACHE",
                    "The cache of the hub's other clients, which is looked in first. Default: `hub` in `HF_HOME`."
                ),
                ("HF_HUB_DOWNLOAD_TIMEOUT", "The seconds for which a server may be silent. Default: `15`."),
                ("https_proxy", "A proxy through which to fetch them."),
                ("SSL_CERT_FILE", "Certificates to trust. `REQUESTS_CA_BUNDLE` and `CURL_CA_BUNDLE` come before it."),
                ("ROSTRUM_ONNXRUNTIME", "ONNX Runtime's library, or a folder that holds it, for `--engine FILE.onnx`."),
                ("TESSDATA_PREFIX", "The folder of Tesseract's languages, for `read`."),
                ("ROSTRUM_ARITHMETIC", "Runs the networks on `cblas`, or on oneDNN's `integers` or `floats`."),
            ]),
        Topic(title: "Exit status", entries: ExitStatus.allCases.map { (String($0.rawValue), $0.meaning) }),
    ]
}
