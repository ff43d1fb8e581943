import Foundation
import RostrumAnalysis
import RostrumMedia
import RostrumPerception
import Testing

/// Clips of a photo with things drawn over it, analysed without the backbone.
enum DrawnClip {
    /// - Parameter filters: An ffmpeg graph that starts from the photo, 960×360 at six frames a second.
    static func footage(seconds: Int, _ filters: String) throws -> Footage {
        let scratch = try Scratch()
        let graph = "scale=960:360,setsar=1,loop=\(6 * seconds - 1):1,setpts=N/6/TB,\(filters),format=yuv420p"
        let (photo, url) = (try Samples.url("photos/coffee.png"), scratch["a.mp4"])
        try Tool.output(
            of: ["ffmpeg", "-v", "error", "-framerate", "6", "-i", photo.path, "-filter_complex", graph, url.path])
        let video = try VideoFile(url: url, limits: Limits())
        return try VideoAnalyser(video: video, engine: ClassicEngine(), looksPerSecond: 3)
            .footage(span: .allTime, job: Job())
    }

    static func text(_ words: String, size: Int, x: String = "(w-tw)/2", y: Int, during: Range<Int> = 0..<99) -> String
    {
        "drawtext=text='\(words)':fontsize=\(size):fontcolor=white:borderw=1:x=\(x):y=\(y)"
            + ":enable='gte(t,\(during.lowerBound))*lt(t,\(during.upperBound))'"
    }
}

@Suite struct TextTests {
    private func lines(seconds: Int, _ filters: [String]) throws -> [Subject] {
        let footage = try DrawnClip.footage(seconds: seconds, filters.joined(separator: ","))
        return Array(Texts.subjects(in: footage).joined())
    }

    @Test(arguments: ["null", "crop=640:270,pad=640:360:0:45"])
    func subtitlesMustBeReadAndALogoNeedNot(bars: String) throws {
        let found = try lines(
            seconds: 4,
            [
                "crop=640:360:40*t:0", bars, DrawnClip.text("CHANNEL 4", size: 18, x: "20", y: 16),
                DrawnClip.text("Where did you leave the spoon", size: 20, y: 326, during: 0..<2),
                DrawnClip.text("Она лежит на блюдце", size: 20, y: 326, during: 2..<4),
            ])
        let read = found.filter { $0.role?.mustBeRead == true }
        try #require(read.map(\.role) == [.subtitle, .subtitle])
        #expect(abs(read[0].path.span.upperBound - 2) < 0.4 && abs(read[1].path.span.lowerBound - 2) < 0.4)
        for point in read.flatMap(\.path.points) {
            #expect(abs(point.box.midX - 0.5) < 0.02 && point.box.width > 0.3 && abs(point.box.midY - 0.93) < 0.02)
        }
        #expect(found.contains { $0.role == .decoration && $0.path.points[0].box.maxY < 0.12 })
    }

    @Test func aTitleOverThePictureMustBeReadWhileItShows() throws {
        let title = DrawnClip.text("Morning coffee", size: 44, y: 150, during: 1..<3)
        let read = try lines(seconds: 4, ["crop=640:360:40*t:0", title]).filter { $0.role?.mustBeRead == true }
        try #require(read.map(\.role) == [.title])
        #expect(abs(read[0].path.span.lowerBound - 1) < 0.4 && abs(read[0].path.span.upperBound - 3) < 0.4)
    }

    @Test func writingThatMovesWithTheSceneNeedNotBeRead() throws {
        let found = try lines(
            seconds: 3, [DrawnClip.text("Morning coffee", size: 44, x: "240", y: 150), "crop=640:360:40*t:0"])
        #expect(!found.isEmpty && found.allSatisfy { $0.role?.mustBeRead == false })
    }

    @Test func aSlideIsAGraphicAndAPhotoIsNot() throws {
        let points = ["Grind the beans finely", "Warm the cup first", "Pour the water slowly", "Drink it at once"]
        let slide =
            ["crop=640:360", "drawbox=c=0x204060:t=fill"]
            + points.enumerated().map { DrawnClip.text($1, size: 24, x: "160", y: 80 + 50 * $0) }
        let footage = try DrawnClip.footage(seconds: 2, slide.joined(separator: ","))
        let graphic = Graphic(footage.shots[0])
        #expect(graphic.likelihood > 0.8)
        #expect(graphic.content.overlap(with: FractionRect(x: 0.25, y: 0.22, width: 0.43, height: 0.49)) > 0.8)
        #expect(abs(Int(try #require(graphic.ground).blue) - 0x60) < 5)
        #expect(Texts.subjects(in: footage)[0].map(\.role) == [.slide, .slide, .slide, .slide])

        let plain = try DrawnClip.footage(seconds: 2, "crop=640:360:40*t:0")
        #expect(Graphic(plain.shots[0]).likelihood < 0.1)
        #expect(Texts.subjects(in: plain)[0].allSatisfy { $0.role?.mustBeRead == false })
    }
}
