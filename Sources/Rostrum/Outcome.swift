import Foundation

/// A file to write, and its shape. The extension picks the format.
public struct Destination: Hashable, Sendable {
    /// Where the file goes.
    public var url: URL
    /// The shape and size of the film.
    public var shape: OutputShape

    /// Creates a destination.
    public init(_ url: URL, shape: OutputShape = .automatic) {
        (self.url, self.shape) = (url, shape)
    }
}

/// What a call made.
public struct Outcome: Sendable {
    /// The plan of each different shape, in the order in which they were asked for.
    public let tracks: [Track]
    /// The files that were written.
    public let files: [URL]
    /// Sentences for the user about what was converted, dropped, damaged or doubtful.
    public let notes: [String]
    /// Why some inputs were left out. Only a slideshow goes on without an input.
    public let skipped: [RostrumError]
}
