/// How a source is arranged in an output of another shape. More may be added.
public struct Layout: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// The layout's name, such as `split`.
    public let description: String

    /// Chosen as the picture needs: a crop where that serves, and otherwise fit or split.
    public static let auto: Layout = Layout(description: "auto")
    /// One window that fills the output.
    public static let crop: Layout = Layout(description: "crop")
    /// The whole picture, over a background.
    public static let fit: Layout = Layout(description: "fit")
    /// A window for each of two to four people or subjects, or for a face cam and its main picture. A shot with
    /// only one is cropped.
    public static let split: Layout = Layout(description: "split")

    /// Every layout.
    public static let allCases: [Layout] = [.auto, .crop, .fit, .split]
}
