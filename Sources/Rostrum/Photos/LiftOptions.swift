import Foundation
import RostrumMedia

/// What is made of a photo's subjects.
public struct LiftOptions: Sendable {
    /// A kind of picture to make. More may be added.
    public struct Product: Hashable, Sendable {
        private let name: String

        /// The subjects over the ``LiftOptions/background``, with the photo's depth and profile.
        public static let cutOut: Product = Product(name: "cut-out")
        /// An 8-bit grey picture: white on the subjects, and black elsewhere or when there are none.
        public static let mask: Product = Product(name: "mask")
        /// An 8-bit grey picture whose levels are the subjects' numbers, and 0 elsewhere. It is written only as PNG.
        public static let instanceMap: Product = Product(name: "instance map")
    }

    /// What lies behind a cut-out.
    public struct Background: Sendable {
        enum Choice: Sendable {
            case transparent, blurred, dimmed, grey
            case colour(Colour)
            case photo(PhotoInput)
        }

        let choice: Choice

        /// Nothing, which needs PNG or WebP.
        public static let transparent: Background = Background(choice: .transparent)
        /// The photo's own background, out of focus.
        public static let blur: Background = Background(choice: .blurred)
        /// The photo's own background, darker.
        public static let dim: Background = Background(choice: .dimmed)
        /// The photo's own background, without its colour.
        public static let grey: Background = Background(choice: .grey)

        /// One colour.
        public static func plain(_ colour: Colour) -> Background { Background(choice: .colour(colour)) }

        /// Another photo, centred and scaled to cover the output.
        public static func photo(_ photo: PhotoInput) -> Background { Background(choice: .photo(photo)) }
    }

    /// The kind of picture to make.
    public var product: Product = .cutOut
    /// The part of the photo in which subjects are sought; the rest is background. It does not apply to ``Subjects``
    /// that have been found already.
    public var region: FractionRect = .whole
    /// Whether the subjects are the people, each apart, rather than whatever stands out. It does not apply to
    /// ``Subjects`` that have been found already.
    public var liftsPeople: Bool = false
    /// Which subjects it shows.
    public var selection: Subjects.Selection = .all
    /// What lies behind a cut-out.
    public var background: Background = .transparent
    /// Whether the picture is cut down to the chosen subjects, rather than keeping the photo's size.
    public var cropsToSubjects: Bool = false
    /// The quality of JPEG and WebP, from 1 to 100. WebP at 100 is lossless.
    public var quality: Int = PhotoWriter.usualQuality
    /// Whether an existing file may be replaced. An input never is.
    public var overwrite: Bool = false

    /// The default settings: every subject on transparency, at the photo's size.
    public init() {}

    /// Checks the output's name against these options, and claims it.
    func claim(_ output: URL, source: PhotoInput) throws -> OutputFile {
        var (inputs, needsAlpha) = ([source], false)
        if let backdrop = background.photo { inputs.append(backdrop) }
        if case .transparent = background.choice { needsAlpha = product == .cutOut }
        try PhotoWriter.check(output, quality: quality, needsAlpha: needsAlpha)
        guard product != .instanceMap || output.pathExtension.lowercased() == "png" else {
            throw RostrumError.writing(
                output, .invalidOption, cause: "an instance map must keep its exact levels",
                remedy: "end the name in .png")
        }
        return try OutputFile(output, overwrite: overwrite, inputs: inputs.compactMap(\.url))
    }
}
