import Foundation
import Rostrum
import RostrumMedia
import RostrumPerception
import Testing

/// Each model that the one encoder runs, beside `transformers`.
@Suite(.serialized) struct EncoderTests {
    private func tensors(_ file: HubFile) throws -> TensorFile {
        try TensorFile(contentsOf: Model.store.locate(file, job: Job()))
    }

    /// The probe, repeated to fill a square.
    private func probe(side: Int) -> Picture {
        let tile = Picture.trainingProbe
        return .shaded(width: side, height: side) { x, y in
            let start = 4 * (y % tile.size.height * tile.size.width + x % tile.size.width)
            return (Int(tile.rgba[start]), Int(tile.rgba[start + 1]), Int(tile.rgba[start + 2]))
        }
    }

    private func expect(_ vector: [Float], toBe golden: [Float]) {
        let kept = stride(from: 0, to: vector.count, by: GoldenVectors.stride).map { vector[$0] }
        #expect(kept.count == golden.count)
        #expect(zip(kept, golden).allSatisfy { abs($0 - $1) < 0.002 }, "\(kept)")
    }

    private func cosine(_ one: [Float], _ other: [Float]) -> Float {
        func dot(_ left: [Float], _ right: [Float]) -> Float { zip(left, right).map(*).reduce(0, +) }
        return dot(one, other) / (dot(one, one) * dot(other, other)).squareRoot()
    }

    private func check(_ model: PictureTower.Description, in file: HubFile, side: Int, golden: [Float]) throws {
        let summaries = try [Precision.float32, .int8].map {
            try PictureTower(tensors(file), model, precision: $0).summary(of: probe(side: side))
        }
        expect(summaries[0], toBe: golden)
        #expect(cosine(summaries[0], summaries[1]) > 0.97)
    }

    @Test func dinov2MatchesTheReference() throws {
        try check(.dinov2Small, in: .dinov2Small, side: 224, golden: GoldenVectors.dinov2Small)
    }

    @Test(.enabled(if: Model.isServed(.classification), "The hub does not serve SigLIP."))
    func siglipMatchesTheReference() throws {
        try check(.siglip, in: .siglip, side: 224, golden: GoldenVectors.siglip)
    }

    @Test(.enabled(if: Model.isServed(.phrases), "The hub does not serve OWL-ViT."))
    func owlViTMatchesTheReference() throws {
        try check(.owlViT, in: .owlViT, side: 768, golden: GoldenVectors.owlViTPicture)
        expect(
            try TextTower(tensors(.owlViT), .owlViT).summary(of: GoldenVectors.phrase), toBe: GoldenVectors.owlViTText)
    }

    @Test(.enabled(if: Model.isServed(.phrases), "The hub does not serve OWL-ViT."))
    func wordsBecomeTheTokensOfTheReference() throws {
        let merges = try String(contentsOf: Model.store.locate(.owlViTMerges, job: Job()), encoding: .utf8)
        let tokenizer = Tokenizer(merges: merges)
        #expect(tokenizer.tokens(of: "A red  car") == GoldenVectors.phrase)
        #expect(tokenizer.tokens(of: GoldenVectors.awkwardWords) == GoldenVectors.awkwardTokens)
    }

    @Test(.enabled(if: Model.isServed(.phrases), "The hub does not serve OWL-ViT."))
    func aPhraseIsFoundWhereTheReferenceFindsIt() throws {
        let finder = try Model.store.phraseFinder(job: Job())
        let photo = try Photo(.file(Samples.url("photos/coffee.png")), limits: Limits())
        let picture = try photo.raster(atLeast: photo.info.size).analysisPicture(size: finder.inputSize)
        let best = try #require(finder.finds(of: [finder.query(for: "spoon")], in: picture)[0].first)
        let golden = GoldenVectors.spoon.map(Double.init)
        let box = FractionRect(midX: golden[0], midY: golden[1], width: golden[2], height: golden[3])
        #expect(best.box.overlap(with: box) > 0.9 && abs(best.score - golden[4]) < 0.08, "\(best)")
    }

    @Test func aTowerNamesAFileThatHoldsAnotherModel() throws {
        let error = refusal { try PictureTower(tensors(.dinov2Small), .siglip) }
        #expect(error?.kind == .modelUnavailable && error?.description.contains("another model") == true)
    }
}
