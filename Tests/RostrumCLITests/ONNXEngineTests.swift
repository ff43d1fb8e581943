import Foundation
import Rostrum
import Testing

/// `--engine FILE.onnx`, with a model that finds what is red.
@Suite struct ONNXEngineTests {
    private let scratch: Scratch

    /// A red square on the right, and on the left a white one that any other engine would prefer.
    init() throws {
        scratch = try Scratch()
        let scene =
            "color=0x404040:s=320x180:r=10:d=0.6,drawbox=240:60:50:50:red:t=fill,drawbox=30:40:90:90:white:t=fill"
        _ = try scratch.make("a.mp4", ffmpeg: "-f lavfi -i \(scene)")
        _ = try scratch.make("a.png", ffmpeg: "-f lavfi -i \(scene) -frames:v 1")
        try TinyModel.redness(side: 64).write(to: scratch["red.onnx"])
    }

    /// The empty folder of weights shows that none are needed.
    private func run(_ arguments: String, runtime: String = TinyModel.runtime.path) throws -> Tool.Result {
        try scratch.shell("ROSTRUM_ONNXRUNTIME='\(runtime)' rostrum \(arguments) -q --offline --model none")
    }

    @Test(arguments: ["saliency a.png", "saliency a.mp4 --type objectness", "lift a.png", "detect a.png --kind thing"])
    func whatIsFoundIsWhatTheModelMarks(command: String) throws {
        let result = try run(command + " --json --engine red.onnx")
        let lefts = result.text.matches(of: /"x":([0-9.]+)/).compactMap { Double($0.1) }
        #expect(result.status == 0 && result.errors.isEmpty, "\(result.errors)")
        #expect(!lefts.isEmpty && lefts.allSatisfy { abs($0 - 0.75) < 0.05 }, "\(lefts)")
    }

    @Test(arguments: ["reframe a.mp4 --layout crop", "slideshow a.png --layout crop"])
    func aFilmFramesWhatTheModelMarks(command: String) throws {
        let result = try run(command + " --size 90x160 -o plan.json --engine red.onnx")
        try #require(result.status == 0, "\(result.errors)")
        let window = try #require(Track(contentsOf: scratch["plan.json"]).clips[0].windows[0].keyframes.last).rect
        #expect(window.x > 150 && window.x < 265 && window.maxX > 265)
    }

    @Test func theFlagsReachTheModel() throws {
        // Blue is what the model marks when it is handed the channels backwards.
        let swapped = try run("saliency a.png --type objectness --engine red.onnx --onnx-bgr")
        #expect(swapped.text == "a.png: none\n")
        let unknown = try run("saliency a.png --engine red.onnx --onnx-output heat")
        #expect(unknown.errors.contains("it has no output 'heat'; choose among 'map'."))
        #expect(try run("saliency a.png --engine classic --onnx-levels imagenet").status == 64)
    }

    @Test func whatIsWrongGetsOneSentence() throws {
        func same(_ shape: [Int]) -> TinyModel {
            TinyModel().input("in", shape).node("Identity", ["in"], "out").output("out", shape)
        }
        try same([1, 10]).write(to: scratch["flat.onnx"])
        try same([1, 3, 8, 8]).write(to: scratch["colour.onnx"])
        try same([1, 3, -1, -1]).write(to: scratch["open.onnx"])
        try same([1, 1, 30000, 30000]).write(to: scratch["huge.onnx"])
        try TinyModel.redness(gain: .nan).write(to: scratch["nan.onnx"])
        try Data(contentsOf: scratch["red.onnx"]).prefix(60).write(to: scratch["cut.onnx"])
        let causes = [
            "flat": "its input 'in' of shape 1x10 is no picture", "colour": "has the shape 1x3x8x8",
            "open": "--onnx-output",
            "huge": "past the limit", "nan": "no numbers", "cut": "give a whole ONNX file", "absent": "no such file",
        ]
        for (name, cause) in causes {
            let result = try run("crop a.png --aspect 1:1 -o out.png --engine \(name).onnx")
            #expect(result.status == 1 && result.errors.split(separator: "\n").count == 1, "\(result.errors)")
            #expect(result.errors.contains("\(name).onnx") && result.errors.contains(cause), "\(result.errors)")
        }
        let without = try run("saliency a.png --engine red.onnx", runtime: scratch.url.path)
        #expect(without.status == 1 && without.errors.contains("pip install"))
        #expect(try run("detect a.png --engine red.onnx").errors.contains("needs the learned engine"))
        #expect(!scratch.contents.contains("out.png"))
    }
}
