/// An app that plays upright films under its own buttons and bars. More may be added.
public struct Platform: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// The app's name, such as `tiktok`.
    public let description: String
    /// The part of the picture that the app leaves clear.
    package let safeArea: FractionRect

    /// The size of its films.
    package var size: PixelSize { Self.upright }
    /// The loudness at which it plays them, in LUFS.
    package var loudness: Double { -14 }

    /// TikTok.
    public static let tiktok: Platform = Platform("tiktok", top: 160, bottom: 440, left: 60, right: 140)
    /// Reels, on Instagram and Facebook.
    public static let reels: Platform = Platform("reels", top: 220, bottom: 420, left: 60, right: 130)
    /// YouTube Shorts.
    public static let shorts: Platform = Platform("shorts", top: 180, bottom: 390, left: 60, right: 150)

    /// Every platform.
    public static let allCases: [Platform] = [.tiktok, .reels, .shorts]

    private static let upright = PixelSize(width: 1080, height: 1920)

    /// The margins are in pixels of a film of the platform's size.
    private init(_ name: String, top: Double, bottom: Double, left: Double, right: Double) {
        let whole = Self.upright.bounds
        description = name
        safeArea = PixelRect(minX: left, minY: top, maxX: whole.maxX - right, maxY: whole.maxY - bottom)
            .inFractions(of: Self.upright)
    }
}
