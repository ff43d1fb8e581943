/// What a contact sheet shows of each shot. More may be added.
public struct SheetContent: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// Its name, such as `source`.
    public let description: String

    /// The source with its windows drawn on, and beside that the result.
    public static let both: SheetContent = SheetContent(description: "both")
    /// Only the source, with its windows drawn on.
    public static let source: SheetContent = SheetContent(description: "source")
    /// Only the result, and larger.
    public static let result: SheetContent = SheetContent(description: "result")

    /// Every choice.
    public static let allCases: [SheetContent] = [.both, .source, .result]
}
