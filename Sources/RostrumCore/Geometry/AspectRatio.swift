import Foundation

/// The shape of a picture, as width to height.
public struct AspectRatio: Hashable, Sendable {
    private let across: Double
    private let down: Double

    /// Creates the ratio `width`:`height`. Calls refuse one that is not between 1:100 and 100:1.
    public init(_ width: Double, _ height: Double) {
        (across, down) = (width, height)
    }

    /// Reads `9:16`, `9x16`, `9/16`, `0.5625`, `2.39:1`, `square`, `portrait` or `landscape`.
    public init?(_ text: String) {
        let word = text.trimmingCharacters(in: .whitespaces).lowercased()
        if let named = ["square": Self.square, "portrait": .portrait, "landscape": .landscape][word] {
            self = named
            return
        }
        let parts = word.split(omittingEmptySubsequences: false) { ":x×/".contains($0) }
        let numbers = parts.compactMap { Double($0.trimmingCharacters(in: .whitespaces)) }
        guard numbers.count == parts.count, numbers.count <= 2 else { return nil }
        self.init(numbers[0], numbers.count == 2 ? numbers[1] : 1)
        guard isUsable else { return nil }
    }

    /// 9:16.
    public static let portrait: AspectRatio = AspectRatio(9, 16)
    /// 16:9.
    public static let landscape: AspectRatio = AspectRatio(16, 9)
    /// 1:1.
    public static let square: AspectRatio = AspectRatio(1, 1)

    /// Width over height.
    public var value: Double { across / down }

    package var isUsable: Bool { across > 0 && (0.01...100).contains(value) }

    /// The ratio as it stands in a file's name: `9x16`.
    package var label: String { "\(across.decimal(places: 4))x\(down.decimal(places: 4))" }

    /// Whether two ratios are the same shape, as 9:16 and 18:32 are.
    public static func == (left: AspectRatio, right: AspectRatio) -> Bool { left.value == right.value }

    /// Hashes the shape.
    public func hash(into hasher: inout Hasher) { hasher.combine(value) }
}

extension AspectRatio: CustomStringConvertible {
    /// The ratio as `9:16`.
    public var description: String { "\(across.decimal(places: 4)):\(down.decimal(places: 4))" }
}
