import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct NetworkNumbersTests {
    private static let engines: Result<(floats: LearnedEngine, integers: LearnedEngine), any Error> = Result {
        let weights = try Model.store.locate(.dinov2Small, job: Job())
        return (
            try LearnedEngine(weights: weights, precision: .float32),
            try LearnedEngine(weights: weights, precision: .int8)
        )
    }

    private func differences(_ one: some Sequence<Float>, _ other: some Sequence<Float>) -> [Double] {
        zip(one, other).map { Double(abs($0 - $1)) }
    }

    /// The golden numbers are from `Dinov2Model` in Hugging Face's `transformers`: its last hidden state before the
    /// final norm, standardised and scaled to length 1.
    @Test func backboneMatchesTheReferenceImplementation() throws {
        let golden: [Int: [Float]] = [
            0: [0.00615, -0.00602, -0.00789, -0.06008, 0.10107, 0.00484, -0.01374, -0.03846],
            84: [-0.00827, 0.03769, -0.03783, -0.04722, 0.05583, 0.03253, -0.00336, -0.00393],
            179: [0.00728, 0.00674, -0.01584, -0.02792, 0.09194, -0.02412, -0.05473, -0.01652],
        ]
        let features = try Self.engines.get().floats.patchFeatures(of: .trainingProbe, tokens: 180, layers: 12)
        #expect(features.size == PixelSize(width: 18, height: 10))
        for (patch, values) in golden {
            #expect(differences(features[patch], values).allSatisfy { $0 < 1e-4 })
        }
    }

    /// Training stores what its own heads make of the probe beside their weights.
    @Test func headsSeeTheSameNumbersAsInTraining() throws {
        let look = try Self.engines.get().floats.look(at: .trainingProbe)
        for (name, found) in [("attention", look.attention), ("objectness", look.objectness)] {
            let stored = try TensorFile.heads().tensor("probe." + name, shape: [40, 72])
            let values = withExtendedLifetime(stored) { Array(UnsafeBufferPointer(start: stored.values, count: 2880)) }
            let wanted = try HeatMap(width: 72, height: 40, values: values).values
            let gain = try #require(found.values.max()) / #require(wanted.max())
            #expect(name == "attention" || abs(gain - 1) < 0.005)
            #expect(differences(found.values, wanted.map { $0 * gain }).allSatisfy { $0 < 0.01 }, "\(name)")
        }
    }

    @Test func theHeadForPeopleSeesTheSameNumbersAsInTraining() throws {
        let found = try Self.engines.get().floats.peopleMaps(of: .trainingProbe).flatMap(\.values)
        let stored = try TensorFile.heads("masks").tensor("probe.people", shape: [2, 40, 72])
        let wanted = withExtendedLifetime(stored) { Array(UnsafeBufferPointer(start: stored.values, count: 5760)) }
        #expect(found.count == wanted.count && differences(found, wanted).allSatisfy { $0 < 0.05 })
    }

    @Test func integersAgreeWithFloats() throws {
        let (floats, integers) = try Self.engines.get()
        let photo = try Picture.samplePhoto("astronaut.png", width: 196, height: 196)
        let (exact, rounded) = (try floats.look(at: photo), try integers.look(at: photo))
        #expect(exact != rounded, "The two must really take different paths.")
        #expect(differences(exact.attention.values, rounded.attention.values).mean < 0.006)
        #expect(differences(exact.objectness.values, rounded.objectness.values).mean < 0.006)
        let prints = try [floats, integers].map { try $0.featurePrint(of: photo) }
        let cosine: Float = zip(prints[0], prints[1]).map(*).reduce(0, +)
        #expect(cosine > 0.97)
    }

    #if arch(x86_64)
        @Test(arguments: [Precision.float32, .int8])
        func noKernelIsAReferenceOne(precision: Precision) throws {
            let engine = try LearnedEngine(weights: Model.store.locate(.dinov2Small, job: Job()), precision: precision)
            _ = try engine.look(at: .trainingProbe)
            #expect(!engine.kernels.isEmpty)
            #expect(engine.kernels.allSatisfy { !$0.contains("ref") }, "\(engine.kernels)")
            #expect(Precision.fastest == .int8)
        }
    #endif

    @Test func resultsDoNotDependOnThreadsOrOnEarlierPictures() throws {
        let tall = Picture.trainingProbe.resized(to: PixelSize(width: 140, height: 252))
        let engine = try Model.engine()
        let looks = try Job(threads: 3).map([.trainingProbe, tall, tall, .trainingProbe]) { try engine.look(at: $0) }
        #expect(looks[0] == looks[3] && looks[1] == looks[2])
        #expect(looks[0] != looks[1])
    }
}
