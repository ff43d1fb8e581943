import Foundation
import Rostrum
import RostrumMedia

/// A video of copies of one head in a row, whose jaws drop as they are told. It is also an engine that finds them.
struct TalkingHeads: FrameSource, SaliencyEngine {
    private struct Drawing: Frame {
        let time: Double
        let duration: Double = 0.04
        let heads: TalkingHeads

        func picture(size: PixelSize, region: FractionRect) -> Picture {
            heads.picture(drops: heads.jaws.map { $0(time) }, size: size, region: region)
        }

        func glimpse(size: PixelSize) -> Picture {
            Picture(size: size, rgba: .init(repeating: 128, count: 4 * size.area))
        }
    }

    /// The part of the astronaut's photo that each shows, and the middle of the line beneath her teeth.
    private static let portrait = PixelRect(x: 125, y: 10, width: 200, height: 200)
    private static let (mouthX, mouthY, halfMouth) = (224.0, 149.0, 24.0)
    private static let widestDrop = 9.0

    let source: Track.Source
    let revision = 0
    private let sound: [Float]
    private let photo: Picture
    private let jaws: [@Sendable (Double) -> Double]

    /// - Parameter jaws: For each head, how far its mouth is open at a time, from 0 to 1.
    init(sound: [Float], jaws: [@Sendable (Double) -> Double]) throws {
        source = Track.Source(
            id: "heads", url: URL(fileURLWithPath: "heads.mp4"), size: PixelSize(width: 200 * jaws.count, height: 200),
            frameRate: FrameRate(25), frameCount: sound.count / 640)
        (self.sound, self.jaws, photo) = (sound, jaws, try PhotoFixtures.read(Samples.url("photos/astronaut.png")))
    }

    /// The samples of one of FFmpeg's sources, at 16 kHz.
    static func sound(_ graph: String) throws -> [Float] {
        let command = [
            "ffmpeg", "-v", "error", "-f", "lavfi", "-i", graph, "-ar", "16000", "-ac", "1", "-f", "f32le", "-",
        ]
        return try Tool.output(of: command).withUnsafeBytes { Array($0.bindMemory(to: Float.self)) }
    }

    func read(span: Range<Double>, job: Job, each: (any Frame) throws -> Void) throws {
        for time in frameTimes(job: job).dropLast() where span.contains(time) {
            try each(Drawing(time: time, heads: self))
        }
    }

    func frameTimes(job: Job) -> [Double] { (0...source.frameCount).map(source.time(ofFrame:)) }

    func readSound(span: Range<Double>, job: Job, each: ([Float]) throws -> Void) throws {
        try each(Array(sound[Int(span.lowerBound * 16000)...]))
    }

    func inputSize(for size: PixelSize) -> PixelSize { PixelSize(width: 8, height: 4) }

    func look(at picture: Picture) throws -> Look {
        let (map, count) = (try HeatMap(width: 1, height: 1, values: [1]), Double(jaws.count))
        let boxes = jaws.indices.map {
            FractionRect(x: (Double($0) + 0.15) / count, y: 0.05, width: 0.7 / count, height: 0.8)
        }
        return Look(attention: map, objectness: map, faces: boxes.map { Face(box: $0, confidence: 1) })
    }

    private func picture(drops: [Double], size: PixelSize, region: FractionRect) -> Picture {
        var rgba = [UInt8](repeating: 255, count: 4 * size.area)
        for index in 0..<size.area {
            let across =
                (region.x + (Double(index % size.width) + 0.5) / Double(size.width) * region.width)
                * Double(drops.count)
            let down = region.y + (Double(index / size.width) + 0.5) / Double(size.height) * region.height
            let x = Self.portrait.x + (across - across.rounded(.down)) * Self.portrait.width
            let y = Self.portrait.y + down * Self.portrait.height
            let side = (x - Self.mouthX) / Self.halfMouth
            let (lip, drop) = (
                Self.mouthY - 9 * side * side, Self.widestDrop * drops[Int(across)] * max(0, 1 - side * side)
            )
            let start = 4 * (Int(y < lip ? y : y - drop) * photo.size.width + Int(x))
            let isGap = y >= lip && y < lip + drop
            for channel in 0..<3 { rgba[4 * index + channel] = isGap ? 35 : photo.rgba[start + channel] }
        }
        return Picture(size: size, rgba: rgba)
    }
}
