import Foundation
import Rostrum
import RostrumExport
import RostrumMedia
import Testing

private typealias Make = PhotoFixtures

@Suite struct PaintingTests {
    /// Red stripes on blue, with everything salient in the left third.
    private func painted(_ style: SaliencyStyle) throws -> Picture {
        var picture = Make.picture(90, 30) { x, _ in x % 2 == 0 ? [200, 0, 0, 255] : [0, 0, 200, 255] }
        let map = try HeatMap(width: 9, height: 1, values: [1, 1, 1, 0, 0, 0, 0, 0, 0])
        let object = SalientObject(box: FractionRect(x: 0.1, y: 0.2, width: 0.2, height: 0.6), confidence: 1)
        SaliencyPainter.draw(Saliency(heatMap: map, salientObjects: [object], revision: 0), style: style, on: &picture)
        return picture
    }

    @Test(
        arguments: [(SaliencyStyle.dim, [60, 0, 0, 255]), (.grey, [60, 60, 60, 255])] as [(SaliencyStyle, [UInt8])])
    func onlyWhatIsNotSalientIsSubdued(style: SaliencyStyle, outside: [UInt8]) throws {
        let picture = try painted(style)
        #expect(Make.colour(of: picture, 10, 15) == [200, 0, 0, 255])
        #expect(Make.gap([Make.colour(of: picture, 70, 15)], [outside]) <= 1)
    }

    @Test func blurMergesOnlyTheStripesOutside() throws {
        let picture = try painted(.blur)
        #expect(Make.colour(of: picture, 10, 15) == [200, 0, 0, 255])
        #expect(Make.gap([Make.colour(of: picture, 70, 15)], [[100, 0, 100, 255]]) <= 4)
    }

    @Test func heatIsBrightAndItsBoxIsDrawn() throws {
        let picture = try painted(.heatMap)
        #expect(Make.colour(of: picture, 18, 15)[1] > 150)
        #expect(Make.colour(of: picture, 70, 15)[1] < 20)
        #expect(Make.colour(of: picture, 9, 15) == Make.colour(of: picture, 18, 6))
        #expect(Make.colour(of: picture, 8, 15) == [0, 0, 0, 255])
    }

    @Test func boxesTakeTheirColourFromTheirIdAndMayLeaveThePicture() {
        let colours: [[UInt8]] = [1, 2, 1].map { id in
            var picture = Make.quartered
            let boxes = [
                FractionRect(x: -1, y: 0.5, width: 3, height: 3), FractionRect(x: 5, y: 5, width: 0, height: 0),
            ]
            SaliencyPainter.draw(boxes.map { SalientObject(box: $0, confidence: 1, id: id) }, on: &picture)
            return Make.colour(of: picture, 40, 32)
        }
        #expect(colours[0] == colours[2])
        #expect(colours[0] != colours[1])
    }

    @Test func aSoftEdgeLosesTheBackgroundsColour() {
        let levels: [UInt8] = (0..<40).map { UInt8((255 - 51 * ($0 - 17)).clamped(to: 0...255)) }
        var bitmap = Bitmap(Make.picture(40, 8) { x, _ in [levels[x], 255 - levels[x], 0, 255] })
        bitmap.erase(outside: Coverage(levels: Array(repeatElement(levels, count: 8).joined()), size: bitmap.size))
        let picture = bitmap.picture()
        for x in 16..<22 { #expect(Make.gap([Make.colour(of: picture, x, 4)], [[255, 0, 0, levels[x]]]) <= 20) }
        #expect(Make.colour(of: picture, 30, 4) == [0, 0, 0, 0])
    }

    /// Red up to column 30 and green beyond, with a mask that reaches to `edge`.
    private func halves(maskTo edge: Int) -> (picture: Picture, levels: [UInt8]) {
        let picture = Make.picture(100, 100) { x, _ in x < 30 ? [255, 0, 0, 255] : [0, 255, 0, 255] }
        return (picture, (0..<10000).map { $0 % 100 < edge ? 255 : 0 })
    }

    @Test func aBlurredBackgroundTakesNoColourFromTheSubject() {
        let (picture, levels) = halves(maskTo: 29)
        var bitmap = Bitmap(picture)
        bitmap.blur(outside: Coverage(levels: levels, size: picture.size))
        let blurred = bitmap.picture()
        #expect(Make.gap([Make.colour(of: blurred, 31, 50)], [[0, 255, 0, 255]]) <= 3)
    }

    @Test func aMaskThatOvershootsIntoPlainBackgroundIsTrimmed() {
        let (picture, levels) = halves(maskTo: 32)
        var mask = SubjectMask(size: picture.size, alpha: levels, instances: levels.map { $0 / 255 }, bounds: [.whole])
        mask.trimOvershoot(in: picture)
        #expect(mask.alpha[5028...5032] == [255, 255, 0, 0, 0])
        #expect(mask.instances[5028...5032] == [1, 1, 0, 0, 0])
    }

    @Test func shrinkingIgnoresHiddenPixels() throws {
        let picture = Make.picture(64, 8) { x, _ in x % 2 == 0 ? [255, 0, 0, 255] : [0, 255, 0, 0] }
        let small = try Bitmap(picture).resized(to: PixelSize(width: 8, height: 1)).picture()
        #expect(Make.gap([Make.colour(of: small, 4, 0)], [[255, 0, 0, 128]]) <= 2)
    }
}
