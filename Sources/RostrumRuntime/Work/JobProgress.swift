/// How far a call has come.
public struct JobProgress: Hashable, Sendable {
    /// A part of the work. More may be added.
    public struct Stage: Hashable, Sendable, CustomStringConvertible {
        /// The stage's name, such as `analysing`.
        public let description: String

        /// Fetching the model's weights.
        public static let downloading: Stage = Stage(description: "downloading")
        /// Looking at the pictures.
        public static let analysing: Stage = Stage(description: "analysing")
        /// Looking for what a phrase names.
        public static let searching: Stage = Stage(description: "searching")
        /// Following one thing from frame to frame.
        public static let following: Stage = Stage(description: "following")
        /// Drawing and encoding the output.
        public static let rendering: Stage = Stage(description: "rendering")
    }

    /// Receives progress, on any thread but one call at a time.
    public typealias Handler = @Sendable (JobProgress) -> Void

    /// What is being done.
    public let stage: Stage
    /// How much of the stage is done, from 0 to 1, or `nil` when its length is not known.
    public let fraction: Double?
    /// The size of a download, in the report that comes before it starts.
    public let bytes: Int?
}
