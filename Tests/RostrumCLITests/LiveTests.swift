import Foundation
import Rostrum
import Testing

@Suite struct LiveTests {
    private let bench: VideoBench
    private var scratch: Scratch { bench.scratch }
    private let live = "rostrum reframe --live --engine classic --preset ultrafast --crf 1"
    private let counting = "\(VideoBench.counting) \(VideoBench.tone) -c:v libx264 -g 15 -crf 1 -c:a aac"

    init() throws { bench = try VideoBench() }

    private func run(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> Tool.Result {
        let result = try scratch.shell("set -o pipefail; \(line)")
        #expect(result.status == 0, "\(result.errors)", sourceLocation: sourceLocation)
        return result
    }

    private func lines(of name: String) throws -> [Substring] {
        try String(contentsOf: scratch[name], encoding: .utf8).split(separator: "\n")
    }

    @Test(arguments: [("ts", "mp4"), ("mkv", "flv"), ("flv", "nut"), ("nut", "mkv"), ("ts", "ts")])
    func everyFrameOfAPipeComesOutWithItsSoundInStep(input: String, output: String) throws {
        _ = try bench.make("in.\(input)", VideoBench.clapper(seconds: 4, period: 1) + " -c:v libx264 -c:a aac")
        _ = try run("cat in.\(input) | \(live) - --size 16x16 -o out.\(output) -o out.csv")
        #expect(try bench.times(of: scratch["out.\(output)"]).count == 120)
        try bench.expectInStep(scratch["out.\(output)"], flashes: 4)
        #expect(try lines(of: "out.csv").dropFirst().map { $0.prefix { $0 != "," } } == (0..<120).map { "\($0)" })
    }

    @Test func standardOutputGetsATransportStreamAndNothingElse() throws {
        _ = try bench.make("in.ts", counting)
        _ = try run("\(live) - --size 64x48 -o - < in.ts | cat > out.ts")
        #expect(try Data(contentsOf: scratch["out.ts"]).count.isMultiple(of: 188))
        #expect(try bench.numbers(of: scratch["out.ts"]) == Array(0..<90))
    }

    @Test func aFileGivesTheSameWindowsWhateverTheThreads() throws {
        let scene = try StagedScene(seconds: 5, props: [.person(x: "40+80*t")]).write(in: scratch).lastPathComponent
        _ = try run("for n in 1 3; do rostrum reframe \(scene) --live --threads $n -o $n.csv || exit; done")
        let rows = try lines(of: "1.csv")
        #expect(try rows == lines(of: "3.csv") && rows.count == 76)
        for row in rows.dropFirst() {
            let numbers = row.split(separator: ",").map { Double($0) ?? 0 }
            let window = PixelRect(x: numbers[4], y: numbers[5], width: numbers[6], height: numbers[7])
            let face = StagedScene.face(x: 40 + 80 * numbers[1]).inPixels(of: PixelSize(width: 640, height: 360))
            #expect(face.share(inside: window) > 0.99, "\(row)")
        }
    }

    @Test func aStreamThatStartsAfreshAtAnotherSizeRunsOn() throws {
        let clapper = VideoBench.clapper(seconds: 2, period: 1)
        _ = try bench.make("a.ts", clapper + " -c:v libx264 -c:a aac")
        _ = try bench.make("b.ts", clapper + " -s 48x48 -c:v libx264 -c:a aac -ar 44100 -ac 2")
        _ = try run("cat a.ts b.ts | \(live) - --size 16x16 -o out.mkv")
        #expect(try bench.times(of: scratch["out.mkv"]).count == 120)
        try bench.expectInStep(scratch["out.mkv"], flashes: 4)
    }

    @Test(arguments: ["ts", "mkv", "flv", "nut"])
    func damageDoesNotEndIt(kind: String) throws {
        let noisy = counting.replacing("cr=128", with: "cr=128,noise=c1s=60:c1f=t").replacing("d=3", with: "d=3.5")
        var bytes = try Data(contentsOf: bench.make("in.\(kind)", noisy))
        var random = SeededRandom(seed: 7)
        for index in bytes.count / 3..<bytes.count / 3 + 9000 { bytes[index] = .random(in: 0...255, using: &random) }
        try bytes.write(to: scratch["in.\(kind)"])
        _ = try run("cat in.\(kind) | \(live) - --size 64x48 -o out.mkv")
        #expect(try bench.numbers(of: scratch["out.mkv"]).suffix(15) == Array(90..<105))
    }

    @Test func aBroadcastCanBeJoinedMidway() throws {
        _ = try bench.make("in.ts", counting)
        let result = try run("tail -c +$(( $(wc -c < in.ts) / 4 )) in.ts | \(live) - --size 64x48 -o out.mkv -q")
        let numbers = try bench.numbers(of: scratch["out.mkv"])
        #expect(numbers.count >= 45 && numbers == Array(90 - numbers.count..<90))
        #expect(result.errors.isEmpty)
    }

    /// The sender goes on only once nearly all that it has sent has come out, so frames that waited for more would hang.
    @Test(.timeLimit(.minutes(2))) func aStallHoldsNoFrameBackAndEndsNothing() throws {
        _ = try bench.make("in.ts", counting)
        let wait =
            "for n in $(seq 600); do [ $(cat out.csv 2>&- | wc -l) -gt 80 ] && break; sleep 0.1; done; echo $n >&2"
        let result = try run("(cat in.ts; \(wait); cat in.ts) | \(live) - --size 64x48 -o out.csv -o out.ts -q")
        #expect(Int(result.errors.trimmingCharacters(in: .newlines)) ?? 600 < 600)
        #expect(try bench.numbers(of: scratch["out.ts"]) == Array(0..<90) + Array(0..<90))
    }

    @Test(arguments: [("INT", "mp4"), ("TERM", "mkv"), ("KILL", "mp4")])
    func aRecordingPlaysHoweverItIsStopped(signal: String, kind: String) throws {
        _ = try bench.make("in.ts", counting)
        let result = try scratch.shell(
            """
            set -m; mkfifo pipe; \(live) pipe --size 64x48 -o out.\(kind) -o out.csv &
            exec 3> pipe; cat in.ts >&3
            while [ $(cat out.csv 2>&- | wc -l) -le 80 ] && kill -0 $!; do sleep 0.05; done
            kill -\(signal) $!; wait $!; echo $?
            """)
        let numbers = try bench.numbers(of: scratch["out.\(kind)"])
        #expect(numbers.count >= (signal == "KILL" ? 65 : 80) && numbers == Array(0..<numbers.count))
        #expect(try bench.loudness(of: scratch["out.\(kind)"]).count { $0 > 0.05 } > 200)
        #expect(signal == "KILL" || result.text == "130\n" && !scratch.contents.contains { $0.hasSuffix(".part") })
    }

    @Test(arguments: [
        ("rostrum reframe - -o a.mp4", "add --live"), ("rostrum reframe in.ts --delay 1", "add --live"),
        ("rostrum reframe - --live", "add -o FILE"),
        ("rostrum reframe in.ts --live --start 1", "--start needs the whole"),
        ("LIVE in.ts -o a.json", "nothing that can be written live"),
        ("LIVE in.ts -o in.ts --overwrite", "also an input"),
        ("true | LIVE - -o a.ts", "ended before anything came"),
        ("seq 100000 | LIVE - -o a.ts", "send MPEG-TS, Matroska, FLV or NUT"),
        ("while cat in.ts; do :; done 2>&- | LIVE - -o - | head -c 9 > /dev/null", "program that read it has stopped"),
    ])
    func whatCannotWorkIsSaidAndLeavesNoFile(line: String, words: String) throws {
        _ = try bench.make("in.ts", counting)
        let result = try scratch.shell("set -o pipefail; " + line.replacing("LIVE", with: live))
        #expect(result.status != 0 && result.errors.contains(words), "\(result.errors)")
        #expect(scratch.contents == ["in.ts"])
    }
}
