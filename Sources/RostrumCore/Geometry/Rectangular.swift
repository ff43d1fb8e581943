/// What ``PixelRect`` and ``FractionRect`` share. The origin is at the top left, and y grows downwards.
public protocol Rectangular {
    /// The left edge.
    var x: Double { get set }
    /// The top edge.
    var y: Double { get set }
    /// The distance from the left edge to the right.
    var width: Double { get set }
    /// The distance from the top edge to the bottom.
    var height: Double { get set }
    /// Creates a rectangle from its top left corner and its size.
    init(x: Double, y: Double, width: Double, height: Double)
}

extension Rectangular {
    /// Creates a rectangle from its centre and its size.
    public init(midX: Double, midY: Double, width: Double, height: Double) {
        self.init(x: midX - width / 2, y: midY - height / 2, width: width, height: height)
    }

    /// Creates a rectangle from its edges. It is empty where they cross.
    public init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
        self.init(x: minX, y: minY, width: max(0, maxX - minX), height: max(0, maxY - minY))
    }

    /// The left edge.
    public var minX: Double { x }
    /// The top edge.
    public var minY: Double { y }
    /// The right edge.
    public var maxX: Double { x + width }
    /// The bottom edge.
    public var maxY: Double { y + height }
    /// Halfway from the left edge to the right. Setting it moves the rectangle.
    public var midX: Double {
        get { x + width / 2 }
        set { x = newValue - width / 2 }
    }
    /// Halfway from the top edge to the bottom. Setting it moves the rectangle.
    public var midY: Double {
        get { y + height / 2 }
        set { y = newValue - height / 2 }
    }
    /// Width times height.
    public var area: Double { width * height }
    /// Whether it covers nothing.
    public var isEmpty: Bool { !(width > 0 && height > 0) }

    /// Whether all of `other` lies within this rectangle or on its edges.
    public func contains(_ other: Self) -> Bool {
        other.x >= x && other.y >= y && other.maxX <= maxX && other.maxY <= maxY
    }

    /// Whether the two cover any area in common.
    public func intersects(_ other: Self) -> Bool { !intersection(other).isEmpty }

    /// Moved right by `dx` and down by `dy`.
    public func offsetBy(dx: Double, dy: Double) -> Self { Self(x: x + dx, y: y + dy, width: width, height: height) }

    /// With `dx` taken from the left and the right, and `dy` from the top and the bottom. Negative amounts add.
    public func insetBy(dx: Double, dy: Double) -> Self {
        Self(midX: midX, midY: midY, width: max(0, width - 2 * dx), height: max(0, height - 2 * dy))
    }

    /// The part that both cover, which has no area when they are apart.
    public func intersection(_ other: Self) -> Self {
        Self(minX: max(x, other.x), minY: max(y, other.y), maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY))
    }

    /// The smallest rectangle that holds both.
    public func union(_ other: Self) -> Self {
        Self(minX: min(x, other.x), minY: min(y, other.y), maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY))
    }

    /// Intersection over union.
    package func overlap(with other: Self) -> Double {
        let both = intersection(other).area
        return both > 0 ? both / (area + other.area - both) : 0
    }

    /// The share of this rectangle that lies in `other`.
    package func share(inside other: Self) -> Double {
        area > 0 ? intersection(other).area / area : 0
    }

    /// The area of this rectangle that none of `others` covers, however they overlap.
    package func area(outside others: [Self]) -> Double {
        let parts = others.map(intersection).filter { $0.area > 0 }.sorted { $0.y < $1.y }
        let edges = Set(parts.flatMap { [$0.x, $0.maxX] } + [x, maxX]).sorted()
        var bare = 0.0
        for (left, right) in zip(edges, edges.dropFirst()) {
            var reached = y
            for part in parts where part.x <= left && part.maxX >= right {
                bare += (right - left) * max(0, part.y - reached)
                reached = max(reached, part.maxY)
            }
            bare += (right - left) * max(0, maxY - reached)
        }
        return bare
    }

    /// Grown or shrunk about its centre.
    public func scaled(by factor: Double) -> Self {
        Self(midX: midX, midY: midY, width: width * factor, height: height * factor)
    }

    /// With `margin` added on every side.
    package func padded(by margin: Double) -> Self {
        Self(x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin)
    }

    /// Moved by the least distance that brings it within `bounds`, and cut down only if it is larger.
    public func moved(inside bounds: Self) -> Self {
        let (width, height) = (min(width, bounds.width), min(height, bounds.height))
        return Self(
            x: max(bounds.x, min(x, bounds.maxX - width)), y: max(bounds.y, min(y, bounds.maxY - height)),
            width: width, height: height)
    }

    /// The rectangle `amount` of the way from this one to `other`.
    package func mixed(with other: Self, by amount: Double) -> Self {
        Self(
            x: x + (other.x - x) * amount, y: y + (other.y - y) * amount,
            width: width + (other.width - width) * amount, height: height + (other.height - height) * amount)
    }
}

extension Sequence where Element: Rectangular {
    /// The smallest rectangle that holds them all, or `nil` when there are none.
    package var bounds: Element? { reduce(nil) { $0?.union($1) ?? $1 } }
}
