import Foundation

/// A picture from which parts can be cut at any size.
package struct Canvas {
    package let size: PixelSize
    package let picture: (_ size: PixelSize, _ region: FractionRect) throws -> Picture

    package init(size: PixelSize, picture: @escaping (_ size: PixelSize, _ region: FractionRect) throws -> Picture) {
        (self.size, self.picture) = (size, picture)
    }

    package init(_ picture: Picture) { self.init(size: picture.size, picture: picture.resized) }

    package init(_ frame: any Frame, size: PixelSize) { self.init(size: size, picture: frame.picture) }

    /// As much of `region` as is in the picture, with `density` new pixels to each old one.
    func part(_ region: PixelRect, density: Double) throws -> (picture: Picture, region: PixelRect)? {
        let inside = region.intersection(size.bounds)
        guard min(inside.width, inside.height) * min(1, density) >= 2 else { return nil }
        let pixels = PixelSize(width: Int(inside.width * density), height: Int(inside.height * density))
        return (try picture(pixels, inside.inFractions(of: size)), inside)
    }
}

/// A square round a face, turned as the face is, in pixels. `face_crops.py` in `Sources/Training` is its twin.
struct FaceCrop: Sendable {
    typealias Point = SIMD2<Double>

    /// The pixels along each side of what the network sees.
    private static let side = 64
    /// A close crop's side, as a multiple of the landmarks' extent.
    private static let margin = 1.2
    /// Turning a picture softens it, so it is read this much finer than the network sees it.
    private static let spareDetail = 1.125
    /// How far down a head's box the middle of the face is.
    private static let faceDepth = 0.6
    /// The most that a head is taller than wide, unless the picture's edge cuts its box.
    private static let headShape = 1.2

    let centre: Point
    /// The way from the centre to the middle of the right side.
    let arm: Point

    /// A loose crop, from a head's box.
    init(head: PixelRect) {
        centre = Point(head.midX, head.y + Self.faceDepth * head.height)
        arm = Point(max(head.height, Self.headShape * head.width) / 2, 0)
    }

    /// The close crop round a face's landmarks.
    init(around points: [Point]) {
        func middle(of eye: FaceLandmarks.Region) -> Point { eye.places.reduce(.zero) { $0 + points[$1] } }
        let eyes = middle(of: .rightEye) - middle(of: .leftEye)
        let turn = eyes.length > 0 ? eyes / eyes.length : Point(1, 0)
        let upright = points.map { $0.turned(by: Point(turn.x, -turn.y)) }
        let (low, high) = (upright.reduce(upright[0], pointwiseMin), upright.reduce(upright[0], pointwiseMax))
        (centre, arm) = (((low + high) / 2).turned(by: turn), turn * Self.margin * (high - low).max() / 2)
    }

    /// The extent of the landmarks that a close crop holds.
    var faceSide: Double { 2 * arm.length / Self.margin }

    /// A point of the crop, which runs from -1 to 1 each way, in the picture.
    func place(_ point: Point) -> Point { centre + point.turned(by: arm) }

    /// How far `other` is from this crop in place, size and turn, in half sides.
    func distance(to other: FaceCrop) -> Double {
        ((other.centre - centre).length + (other.arm - arm).length) / arm.length
    }

    /// The crop's brightness in standard scores, with black beyond the picture. It is `nil` when it holds no picture.
    func cut(from canvas: Canvas) throws -> Plane? {
        let reach = 2 * (abs(arm.x) + abs(arm.y))
        let bounds = PixelRect(midX: centre.x, midY: centre.y, width: reach, height: reach)
        guard arm.length >= 1,
            let (picture, region) = try canvas.part(
                bounds, density: Self.spareDetail * Double(Self.side) / (2 * arm.length))
        else { return nil }
        let (luma, step) = (picture.luma, 2 / Double(Self.side))
        let (across, down) = (Double(luma.size.width) / region.width, Double(luma.size.height) / region.height)
        let corner = place(Point(repeating: step / 2 - 1)) - Point(region.x, region.y)
        let (left, top, along, aside) = (corner.x, corner.y, arm.x * step, arm.y * step)
        var (levels, sum, squares): ([Float], Double, Double) = ([], 0, 0)
        levels.reserveCapacity(Self.side * Self.side)
        for cell in 0..<Self.side * Self.side {
            let (column, row) = (Double(cell % Self.side), Double(cell / Self.side))
            let (x, y) = (left + column * along - row * aside, top + column * aside + row * along)
            let level = luma.level(x: x * across, y: y * down)
            levels.append(level)
            (sum, squares) = (sum + Double(level), squares + Double(level * level))
        }
        let mean = sum / Double(levels.count)
        let deviation = max(0, squares / Double(levels.count) - mean * mean).squareRoot() + 2
        return Plane(
            size: PixelSize(width: Self.side, height: Self.side),
            values: levels.map { ($0 - Float(mean)) / Float(deviation) })
    }
}

extension SIMD2<Double> {
    var length: Double { (x * x + y * y).squareRoot() }

    /// Turned and scaled as `(1, 0)` is to become `other`.
    fileprivate func turned(by other: Self) -> Self { Self(x * other.x - y * other.y, x * other.y + y * other.x) }
}

extension Plane {
    /// The value at a place between pixels, measured from the top left corner, and 0 outside.
    fileprivate func level(x: Double, y: Double) -> Float {
        guard x >= 0, y >= 0, x <= Double(size.width), y <= Double(size.height) else { return 0 }
        let (column, row) = (max(0, x - 0.5), max(0, y - 0.5))
        let (left, top) = (Int(column), Int(row))
        let (right, bottom) = (min(left + 1, size.width - 1), min(top + 1, size.height - 1))
        let (across, down) = (Float(column - Double(left)), Float(row - Double(top)))
        let upper: Float = self[left, top] + across * (self[right, top] - self[left, top])
        let lower: Float = self[left, bottom] + across * (self[right, bottom] - self[left, bottom])
        return upper + down * (lower - upper)
    }
}
