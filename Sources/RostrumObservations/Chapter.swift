/// A few minutes of a video, which are analysed and planned before the next, so that memory does not grow with length.
package struct Chapter: Sendable {
    /// The seconds of the chapters before and after that each is seen with.
    package static let margin: Double = 15

    /// What was seen, the margins included. Only the last chapter's frames are numbered as the video's are.
    package var footage: Footage
    /// The times that it answers for. The first chapter's have no start, and the last one's no end.
    package let own: Range<Double>

    package init(footage: Footage, own: Range<Double>) { (self.footage, self.own) = (footage, own) }
}
