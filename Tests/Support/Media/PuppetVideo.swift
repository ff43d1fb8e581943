import Foundation
import Rostrum

/// A video that is drawn on demand: coloured squares on a textured backdrop.
package struct PuppetVideo: FrameSource {
    package typealias Puppet = (box: FractionRect, colour: Colour)

    private struct Drawing: Frame {
        let time: Double
        let duration: Double
        let puppets: [Puppet]

        func picture(size: PixelSize, region: FractionRect) -> Picture {
            PuppetVideo.picture(of: puppets, size: size, region: region)
        }

        func glimpse(size: PixelSize) -> Picture { picture(size: size, region: .whole) }
    }

    package static let red = Colour(red: 230, green: 40, blue: 30)

    package let source: Track.Source
    private let puppets: @Sendable (Double) -> [Puppet]

    package init(seconds: Double, puppets: @escaping @Sendable (_ time: Double) -> [Puppet]) {
        source = Track.Source(
            id: "puppets", url: URL(fileURLWithPath: "puppets.mp4"), size: PixelSize(width: 3840, height: 2160),
            frameRate: FrameRate(10), frameCount: Int(seconds * 10))
        self.puppets = puppets
    }

    package func read(span: Range<Double>, job: Job, each: (any Frame) throws -> Void) throws {
        for time in frameTimes(job: job).dropLast() where span.contains(time) {
            try each(Drawing(time: time, duration: 0.1, puppets: puppets(time)))
        }
    }

    package func frameTimes(job: Job) -> [Double] { (0...source.frameCount).map(source.time(ofFrame:)) }

    package func readSound(span: Range<Double>, job: Job, each: ([Float]) throws -> Void) {}

    package static func picture(of puppets: [Puppet], size: PixelSize, region: FractionRect = .whole) -> Picture {
        var rgba: [UInt8] = []
        for index in 0..<size.area {
            let across: Double = (Double(index % size.width) + 0.5) / Double(size.width)
            let down: Double = (Double(index / size.width) + 0.5) / Double(size.height)
            let point = FractionPoint(x: region.x + across * region.width, y: region.y + down * region.height)
            let wave: Double = sin(40 * point.x) * cos(30 * point.y)
            let backdrop = Colour(red: 90, green: UInt8(130 + 8 * wave), blue: 110)
            let colour = puppets.last { $0.box.contains(point) }?.colour ?? backdrop
            rgba += [colour.red, colour.green, colour.blue, 255]
        }
        return Picture(size: size, rgba: rgba)
    }
}
