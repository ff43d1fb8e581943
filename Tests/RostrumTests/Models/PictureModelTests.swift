import Foundation
import Rostrum
import Testing

/// Tiny models of our own making, run by the real ONNX Runtime.
@Suite struct PictureModelTests {
    private let scratch: Scratch
    private let studio: Studio
    /// Four upright stripes: red, green, blue and white.
    private let stripes = PhotoInput.picture(
        PhotoFixtures.picture(64, 32) { x, _ in
            [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 255]][x / 16]
        })

    init() throws {
        scratch = try Scratch()
        var configuration = Studio.Configuration()
        configuration.onnxRuntime = TinyModel.runtime
        studio = Studio(configuration)
    }

    /// A model that gives back its input.
    private func mirror(_ shape: [Int], _ element: TinyModel.Element = .float) throws -> PictureModel {
        try TinyModel().input("image", shape, element).node("Identity", ["image"], "same")
            .output("same", shape, element).write(to: scratch[UUID().uuidString + ".onnx"])
    }

    /// The channels of one pixel of a planar output, as whole numbers.
    private func pixel(_ result: ModelResult, _ x: Int, _ y: Int, times: Double = 1) throws -> [Int] {
        let tensor = try #require(result.outputs["same"])
        let (height, width) = (tensor.shape[2], tensor.shape[3])
        return (0..<tensor.shape[1]).map { Int((times * tensor.values[($0 * height + y) * width + x]).rounded()) }
    }

    @Test func eachScalingShowsTheModelWhatItsWindowSays() async throws {
        var model = try mirror([1, 3, 16, 16])
        let filled = try await studio.run(model, on: stripes)
        #expect(try [pixel(filled, 1, 0), pixel(filled, 14, 15)] == [[1, 0, 0], [1, 1, 1]])
        #expect(filled.window == .whole)

        model.scaling = .centreCrop
        let cropped = try await studio.run(model, on: stripes)
        #expect(try [pixel(cropped, 1, 0), pixel(cropped, 14, 15)] == [[0, 1, 0], [0, 0, 1]])
        #expect(cropped.window == FractionRect(x: 0.25, y: 0, width: 0.5, height: 1))

        model.scaling = .scaleFit
        let fitted = try await studio.run(model, on: stripes)
        #expect(try [3, 4, 11, 12].map { try pixel(fitted, 1, $0)[0] } == [0, 1, 1, 0])
        #expect(fitted.place(FractionRect(x: 0, y: 0.25, width: 1, height: 0.5)) == .whole)
    }

    @Test func aRegionIsAllThatTheModelSees() async throws {
        let right = FractionRect(x: 0.5, y: 0, width: 0.5, height: 1)
        let result = try await studio.run(mirror([1, 3, 16, 16]), on: stripes, region: right)
        #expect(try [pixel(result, 1, 0), pixel(result, 14, 15)] == [[0, 0, 1], [1, 1, 1]])
        #expect(result.window == right)
    }

    @Test func levelsOrderLayoutAndTypeFollowTheModel() async throws {
        var model = try mirror([-1, -1, -1, -1], .float16)
        (model.levels, model.isBGR, model.size) = (.imageNet, true, PixelSize(width: 16, height: 4))
        #expect(try await pixel(studio.run(model, on: stripes), 1, 0, times: 100) == [-180, -204, 225])
        #expect(try await pixel(studio.run(mirror([1, 1, 8, 16]), on: stripes), 5, 0, times: 255) == [150])

        let packed = try #require(await studio.run(mirror([32, 64, 3], .uint8), on: stripes).outputs["same"])
        #expect(packed.shape == [32, 64, 3] && Array(packed.values[45..<51]) == [255, 0, 0, 0, 255, 0])
        let open = try await studio.run(mirror([1, 3, -1, -1]), on: stripes)
        #expect(open.outputs["same"]?.shape == [1, 3, 256, 544])
    }

    @Test func furtherInputsAndChosenOutputsGoByName() async throws {
        var model = try TinyModel().input("count", [1], .int64).input("image", [1, 3, 8, 8])
            .node("Cast", ["count"], "factor", to: .float).node("Mul", ["image", "factor"], "same")
            .node("Neg", ["count"], "negative").output("same", [1, 3, 8, 8]).output("negative", [1], .int64)
            .write(to: scratch["two.onnx"])
        let lacking = await refusal { [model] in try await studio.run(model, on: stripes) }
        #expect(lacking?.description.contains("a further input, 'count' of shape 1") == true)

        model.inputs = ["count": try ModelTensor(shape: [1], values: [7])]
        let both = try await studio.run(model, on: stripes)
        #expect(try pixel(both, 7, 0) == [7, 7, 7] && both.outputs["negative"]?.values == [-7])
        model.outputs = ["negative"]
        #expect(try await Array(studio.run(model, on: stripes).outputs.keys) == ["negative"])

        model.inputs = ["count": try ModelTensor(shape: [1], values: [0.5])]
        let unfit = await refusal { [model] in try await studio.run(model, on: stripes) }
        #expect(unfit?.description.contains("cannot hold 0.5") == true)
        model.inputs = ["count": try ModelTensor(shape: [2], values: [1, 2])]
        let misshapen = await refusal { [model] in try await studio.run(model, on: stripes) }
        #expect(misshapen?.description.contains("ONNX Runtime says") == true)
        #expect(misshapen?.description.contains("\n") == false)
    }

    @Test func everyFrameOfAVideoIsRunInOrder() async throws {
        let video = try scratch.make("fade.mp4", ffmpeg: "-f lavfi -i color=white:s=64x48:r=10:d=1,fade=in:0:10")
        var levels: [Int] = []
        for try await frame in try studio.run(mirror([1, 1, 4, 4]), onVideo: video) {
            #expect(frame.frame == levels.count)
            levels += try pixel(frame.result, 2, 2, times: 10)
        }
        #expect(levels == Array(0..<10))
        #expect(getenv("ORT_DISABLE_TELEMETRY").map { String(cString: $0) } == "1")
    }

    /// Shares, levels of 255 and logits.
    @Test(arguments: [[1, 0], [255, 0], [12, -6]] as [[Float]])
    func anEngineTakesAnyUsualKindOfMap(line: [Float]) async throws {
        var configuration = studio.configuration
        var model = try TinyModel.redness(gain: line[0], bias: line[1]).node("Relu", ["map"], "levels")
            .output("levels", [1, 1, -1, -1]).write(to: scratch["red.onnx"])
        model.outputs = [line[0] == 255 ? "levels" : "map"]
        configuration.engine = .onnx(model)
        for kind in Saliency.Kind.allCases {
            let found = try await Studio(configuration).saliency(of: stripes, options: SaliencyOptions(kind: kind))
            #expect(found.heatMap[8, 34] > 0.95 && found.heatMap[60, 34] < 0.05)
            #expect(try #require(found.union).maxX < 0.35)
        }
    }

    @Test func outputsThatAreNamedForTheTwoMapsGiveThem() async throws {
        var configuration = studio.configuration
        configuration.engine = .onnx(
            try TinyModel.redness(gain: 12, bias: -6).node("Neg", ["map"], "objectness")
                .node("Identity", ["map"], "attention").output("objectness", [1, 1, -1, -1])
                .output("attention", [1, 1, -1, -1]).write(to: scratch["both.onnx"]))
        var isRedSalient: [Bool] = []
        for kind in Saliency.Kind.allCases {
            let map = try await Studio(configuration).saliency(of: stripes, options: SaliencyOptions(kind: kind))
                .heatMap
            isRedSalient.append(map[8, 34] > map[60, 34])
        }
        #expect(isRedSalient == [true, false])
    }
}
