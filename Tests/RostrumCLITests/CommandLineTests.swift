import Foundation
import Testing

/// Names, batches and endings, through the real command.
@Suite struct CommandLineTests {
    private let scratch: Scratch
    private let reframe = "rostrum reframe --engine classic --preset ultrafast"

    init() throws {
        scratch = try Scratch()
        _ = try scratch.make("a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=160x90:r=10:d=0.5 -preset ultrafast")
    }

    @Test func theDefaultNameTellsTheShapeAndIsNotReplacedUnasked() throws {
        let first = try scratch.shell("\(reframe) a.mp4")
        #expect(first.status == 0)
        #expect(first.text.isEmpty)
        #expect(first.errors.contains("Wrote a.9x16.mp4 (90x160, 0:00.5, 1 shot).\n"))
        let second = try scratch.shell("\(reframe) a.mp4")
        #expect(second.status == 1)
        #expect(second.errors.contains("--overwrite"))
        #expect(try scratch.shell("\(reframe) a.mp4 --overwrite -q").errors.isEmpty)
    }

    @Test(arguments: [
        ("--aspect 9:16 --aspect=square -o 'o/{name}.{aspect}.csv'", ["a.1x1.csv", "a.9x16.csv"]),
        ("--aspect 9:16 --size 90x160 -o 'o/{aspect}.csv' -o o/x.json", ["9x16.csv", "x.json"]),
        (
            "--size 90x160 --size 180x320 --size 120x62 -o 'o/{aspect}.csv'",
            ["120x62.csv", "180x320.csv", "90x160.csv"]
        ),
        ("-o o/", ["a.mp4"]),
        ("-o o/ --aspect 1:1 --aspect 4:5 --size native", ["a.1x1.mp4", "a.4x5.mp4"]),
    ])
    func namesAreFilledIn(flags: String, names: [String]) throws {
        let result = try scratch.shell("\(reframe) a.mp4 \(flags) && LC_ALL=C ls -A o")
        #expect(result.text.split(separator: "\n").map(String.init) == names, "\(result.errors)")
    }

    @Test(arguments: ["a.mp4 b.mp4 -o x.csv", "a.mp4 --aspect 1:1 --size 90x160 -o x.csv", "a.mp4 -o '{nmae}.csv'"])
    func aNameThatCannotServeIsWrongUsage(arguments: String) throws {
        #expect(try scratch.shell("\(reframe) \(arguments)").status == 64)
        #expect(scratch.contents == ["a.mp4"])
    }

    @Test(arguments: [
        ("rostrum reframe --engine classic a.mp4 out.mp4", "put -o before it"),
        ("rostrum render a.mp4", "give it to 'rostrum reframe'"),
        ("rostrum lift a.mp4", "it is a video, not a photo"),
        ("rostrum similar a.mp4 b.jpg", "it is a video, not a photo"),
    ])
    func aFileInTheWrongPlaceIsPointedToTheRightOne(line: String, remedy: String) throws {
        let result = try scratch.shell(line)
        #expect(result.status == 1)
        #expect(result.errors.contains(remedy))
    }

    @Test(arguments: ["reframe", "slideshow a.mp4", "saliency", "crop --aspect 1:1", "lift", "track --box 0,0,1,1@0"])
    func aTrackInPlaceOfMediaIsPointedToRender(command: String) throws {
        let result = try scratch.shell("\(reframe) a.mp4 -o t.json && rostrum \(command) t.json")
        #expect(result.status == 1)
        #expect(result.errors.contains("'t.json': it is a track, not a video or a photo; give it to 'rostrum render'."))
        #expect(scratch.contents == ["a.mp4", "t.json"])
    }

    @Test(arguments: ["-dash", "100%d", "a:b", "~", "{aspect}", "日本 é"])
    func oddNamesAreTakenToTheLetter(stem: String) throws {
        let result = try scratch.shell("mv a.mp4 './\(stem).mp4'; \(reframe) -o '{name}.csv' -- '\(stem).mp4'")
        #expect(scratch.contents == [stem + ".csv", stem + ".mp4"], "\(result.errors)")
    }

    @Test func aBatchGoesOnPastABadFileAndASecondRunDoesOnlyTheRest() throws {
        let first = try scratch.shell("echo text > bad.mp4; cp a.mp4 c.mp4; \(reframe) *.mp4")
        #expect(first.status == 1)
        #expect(first.errors.hasSuffix("3 files: 2 done, 1 failed (bad.mp4).\n"))
        let second = try scratch.shell("cp a.mp4 bad.mp4; \(reframe) *.mp4 --skip-existing")
        #expect(second.status == 0)
        #expect(second.errors.hasSuffix("5 files: 1 done, 4 skipped.\n"))
        #expect(scratch.contents == ["a.9x16.mp4", "a.mp4", "bad.9x16.mp4", "bad.mp4", "c.9x16.mp4", "c.mp4"])
    }

    @Test func twoInputsNeverShareAnOutput() throws {
        let result = try scratch.shell("mkdir d; cp a.mp4 d/; \(reframe) a.mp4 d/a.mp4 -o '{name}.csv' --overwrite")
        #expect(result.status == 1)
        #expect(result.errors.contains("'d/a.mp4' would share that name with 'a.mp4'"))
        #expect(result.errors.contains("1 done"))
    }

    @Test(arguments: ["--overwrite", "--skip-existing"])
    func anInputIsNeverReplaced(flag: String) throws {
        let original = try Data(contentsOf: scratch["a.mp4"])
        try scratch.shell("cp a.mp4 a.9x16.mp4; \(reframe) a.mp4 a.9x16.mp4 \(flag)")
        #expect(try scratch.shell("ln -s . here; \(reframe) a.mp4 -o here/ \(flag)").status == 1)
        for name in ["a.mp4", "a.9x16.mp4"] { #expect(try Data(contentsOf: scratch[name]) == original) }
    }

    @Test(arguments: ["INT", "TERM"])
    func anInterruptionLeavesNoFile(signal: String) throws {
        _ = try scratch.make("long.mp4", ffmpeg: "-stream_loop 4000 -i \(scratch["a.mp4"].path) -c copy")
        let result = try scratch.shell(
            """
            mkdir out; \(reframe) long.mp4 -o out/ &
            while [ -z "$(ls -A out)" ] && kill -0 $!; do sleep 0.05; done
            kill -\(signal) $!; wait $!; echo $?; ls -A out
            """)
        #expect(result.text == "130\n")
    }

    @Test func anInterruptionLeavesNoFileWhileNobodyReadsTheResults() throws {
        _ = try scratch.make("long.mp4", ffmpeg: "-stream_loop 100 -i \(scratch["a.mp4"].path) -c copy")
        let result = try scratch.shell(
            """
            mkfifo pipe; rostrum saliency long.mp4 --engine classic --raw --json --heat-map -o out/a.mp4 > pipe &
            exec 3< pipe; read -r -u 3 first; sleep 1; ls -A out | grep -c part
            kill $!; wait $!; echo $?; ls -A out
            """)
        #expect(result.text == "2\n130\n")
    }

    @Test func aTrackRendersBesideItselfFromAMovedSource() throws {
        let result = try scratch.shell(
            """
            \(reframe) a.mp4 -o a.9x16.json && mkdir moved && mv a.mp4 moved/ &&
            rostrum render a.9x16.json --preset ultrafast --source moved &&
            rostrum render a.9x16.json --preset ultrafast --source moved/a.mp4 -o '{aspect}.mkv'
            """)
        #expect(scratch.contents == ["9x16.mkv", "a.9x16.json", "a.9x16.mp4", "moved"], "\(result.errors)")
    }
}
