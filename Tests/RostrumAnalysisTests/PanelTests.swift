import RostrumAnalysis
import Testing

@Suite struct PanelTests {
    /// The classic engine finds no faces, so one is put in the middle of each box.
    private func panels(_ filters: String, facesIn boxes: [FractionRect]) throws -> [FractionRect] {
        var footage = try DrawnClip.footage(seconds: 3, filters)
        for look in footage.shots[0].sightings.indices {
            footage.shots[0].sightings[look].faces = boxes.map { Face(box: $0.scaled(by: 0.3), confidence: 1) }
        }
        return Panels.subjects(in: footage, pictures: Bars.pictures(in: footage))[0].map(\.path.points[0].box)
    }

    @Test(arguments: [true, false])
    func aWebcamIsAPanelAndAPosterIsNot(moves: Bool) throws {
        let inset = "negate,crop=320:240:\(moves ? "200+60*t" : "200"):60,scale=160:120"
        let box = PixelRect(x: 440, y: 200, width: 160, height: 120).inFractions(of: PixelSize(width: 640, height: 360))
        let found = try panels("split[a][b];[b]\(inset)[c];[a]crop=640:360[d];[d][c]overlay=440:200", facesIn: [box])
        #expect(found.map { $0.overlap(with: box) > 0.95 } == (moves ? [true] : []))
    }

    @Test func eachTileOfACallIsAPanel() throws {
        let tiles = [0, 0.5].flatMap { y in [0, 0.5].map { FractionRect(x: $0, y: y, width: 0.5, height: 0.5) } }
        let row = "split[a][b];[a]crop=320:180:200+20*t:60[c];[b]negate,crop=320:180:400-20*t:90[d];[c][d]hstack"
        let found = try panels("\(row),split[e][f];[f]negate[g];[e][g]vstack", facesIn: tiles)
        #expect(found.count == 4 && zip(found, tiles).allSatisfy { $0.overlap(with: $1) > 0.95 })
    }

    @Test(arguments: ["drawbox=c=black:t=fill", "drawbox=c=white:t=fill", "gblur=sigma=20"])
    func barsAreLeftOutOfThePictureAndMakeNoPanel(fill: String) throws {
        let footage = try DrawnClip.footage(
            seconds: 2,
            "split[a][b];[a]crop=640:360,\(fill)[c];[b]scale=480:360,crop=200:360:100+20*t:0[d];[c][d]overlay=220:0")
        let picture = Bars.pictures(in: footage)[0]
        #expect((220...224).contains(picture.x) && (416...420).contains(picture.maxX) && picture.height == 360)
        #expect(Panels.subjects(in: footage, pictures: Bars.pictures(in: footage))[0].isEmpty)
    }
}
