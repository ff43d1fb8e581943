/// How keyframes are written for an editing program. `docs/editors.md` describes each format.
public struct EditorOptions: Hashable, Sendable {
    /// An editing program that reads a shared format in its own way. More may be added.
    public struct Target: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The program's name, such as `final-cut`.
        public let description: String

        /// Final Cut Pro, for which `.fcpxml` is written by default.
        public static let finalCut: Target = Target(description: "final-cut")
        /// Premiere Pro, for which `.xml` is written by default.
        public static let premiere: Target = Target(description: "premiere")
        /// DaVinci Resolve, which reads `.xml` and `.fcpxml`, and for which `.otio` is written by default.
        public static let resolve: Target = Target(description: "resolve")
        /// Shotcut, for which `.mlt` is written by default.
        public static let shotcut: Target = Target(description: "shotcut")
        /// Kdenlive, which reads `.mlt`.
        public static let kdenlive: Target = Target(description: "kdenlive")

        /// Every program.
        public static let allCases: [Target] = [.finalCut, .premiere, .resolve, .shotcut, .kdenlive]
    }

    /// The program that will read the files. A format that it does not read is written as by default.
    public var target: Target?
    /// The most by which the keyframes may put any point away from the planned move, in pixels of the output.
    ///
    /// It lies between 0 and 100. A larger value gives fewer keyframes.
    public var tolerance: Double = 0.5
    /// The folder that holds the media as the editing machine sees it, such as `/Volumes/Work` or `D:\Footage`.
    ///
    /// In every link it takes the place of the deepest folder that holds all of the media here.
    public var mediaRoot: String?
    /// Whether the media is copied into a folder beside the export, converting stills that editors cannot open.
    public var gathersMedia: Bool = false

    /// The default settings.
    public init() {}

    package func validate() throws {
        guard (0...100).contains(tolerance) else {
            throw RostrumError(
                .invalidOption,
                "A keyframe tolerance of \(tolerance) is not between 0 and 100; give pixels, such as 0.5.")
        }
        guard let mediaRoot else { return }
        let isAbsolute = mediaRoot.prefixMatch(of: #/[/\\]|[A-Za-z]:([/\\]|$)/#) != nil
        guard isAbsolute, mediaRoot.unicodeScalars.allSatisfy({ $0.value >= 32 }) else {
            throw RostrumError(
                .invalidOption,
                #"The media root \#(mediaRoot.debugDescription) is not a full path; "#
                    + #"give one such as /Volumes/Work or D:\Footage."#)
        }
    }
}
