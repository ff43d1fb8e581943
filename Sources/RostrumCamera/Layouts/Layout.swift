/// How a source is arranged in an output of another shape. More may be added.
public struct Layout: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// The layout's name, as `--layout` takes it.
    public let description: String

    /// Chosen for each shot: a crop where that serves, and otherwise fit or split.
    public static let auto: Layout = Layout(description: "auto")
    /// One window that fills the output.
    public static let crop: Layout = Layout(description: "crop")
    /// The whole picture, over a background.
    public static let fit: Layout = Layout(description: "fit")
    /// Two windows, one for each of two people or subjects. A shot with only one is cropped.
    public static let split: Layout = Layout(description: "split")

    /// Every layout.
    public static let allCases: [Layout] = [.auto, .crop, .fit, .split]
}
