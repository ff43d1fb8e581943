import Foundation
import RostrumCore
import Testing

@Suite struct GeometryAndTimeTests {
    @Test(arguments: ["9:16", "9x16", "9/16", "0.5625", "portrait", " 9 : 16 ", "9X16", "18×32"])
    func readsAnAspectRatio(text: String) { #expect(AspectRatio(text) == .portrait) }

    @Test(arguments: ["", ":", "9:", "0:1", "-9:-16", "1:0", "nan", "inf", "1:2:3", "1000:1"])
    func refusesWhatIsNoAspectRatio(text: String) { #expect(AspectRatio(text) == nil) }

    @Test func readsFrameRates() {
        #expect(FrameRate("29.97") == FrameRate(30000, 1001))
        #expect(FrameRate("23.976") == FrameRate(24000, 1001))
        #expect(FrameRate("50/2") == FrameRate(25))
        #expect(FrameRate("12.5") == FrameRate(25, 2))
        #expect(["0", "30/0", "-30", "nan", "1e9", "30/-1"].allSatisfy { FrameRate($0) == nil })
    }

    @Test func outputSizesAreEvenAndKeepTheShortSide() {
        let picture = PixelSize(width: 1920, height: 1080).bounds
        func size(_ shape: OutputShape) -> String {
            shape.videoSize(from: picture, shortSide: 1080, fallback: .portrait).description
        }
        #expect(size(.automatic) == "1080x1920")
        #expect(size(.aspect(.square)) == "1080x1080")
        #expect(size(.aspect(AspectRatio(4, 5))) == "1080x1350")
        #expect(size(.native()) == "608x1080")
    }

    @Test func rectanglesKnowTheirEdgesAndNeighbours() {
        var rect = PixelRect(x: 10, y: 20, width: 100, height: 40)
        #expect([rect.minX, rect.midX, rect.maxX, rect.minY, rect.midY, rect.maxY] == [10, 60, 110, 20, 40, 60])
        #expect(rect.insetBy(dx: 10, dy: -5) == PixelRect(minX: 20, minY: 15, maxX: 100, maxY: 65))
        #expect(rect.insetBy(dx: 80, dy: 0).isEmpty && !rect.isEmpty)
        #expect(rect.contains(rect) && !rect.contains(rect.offsetBy(dx: 0, dy: 1)))
        #expect(rect.intersects(rect.offsetBy(dx: 99, dy: 0)) && !rect.intersects(rect.offsetBy(dx: 100, dy: 0)))
        (rect.midX, rect.midY) = (50, 20)
        #expect(rect == PixelRect(x: 0, y: 0, width: 100, height: 40))
        #expect(FractionRect.whole.centre == FractionPoint(x: 0.5, y: 0.5))
    }

    @Test func printsNumbersPlainly() {
        #expect(
            [(-0.0004).fixed(places: 3), Double(607.5).fixed(places: 3), (-0.05).fixed(places: 2)] == [
                "0.000", "607.500", "-0.05",
            ])
        #expect(
            [Double(100.0).decimal(places: 3), Double(1e-7).decimal(places: 6), Double(2.39).decimal(places: 4)] == [
                "100", "0", "2.39",
            ])
        #expect([Double(59.96).clockTime, Double(3725.5).clockTime] == ["1:00.0", "1:02:05.5"])
    }
}
