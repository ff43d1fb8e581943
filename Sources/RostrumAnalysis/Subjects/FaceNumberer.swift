/// Gives the faces of a video's frames ids that last through their shot, as the frames come.
package struct FaceNumberer: Sendable {
    private var linker: Linker<Int>
    private var shot: Int = 0
    private let firstID: Int

    package init(firstID: Int) {
        var timing = LinkTiming.faces
        timing.shortestLife = 0
        (linker, self.firstID) = (Linker(timing: timing), firstID)
    }

    /// The next frame's faces, each with its id.
    package mutating func numbering(_ faces: [Face], at time: Double, shot: Int) -> [Face] {
        linker.forget(before: shot == self.shot ? time - LinkTiming.faces.longestGap : nil)
        self.shot = shot
        let finds = faces.enumerated().map {
            Find(box: $1.box, confidence: $1.confidence, appearance: $1.appearance, detail: $0)
        }
        linker.add(finds, at: time)
        var faces = faces
        for trail in linker.trails where trail.last.time == time {
            if let index = trail.details.last.flatMap(\.self) { faces[index].id = trail.id.map { firstID + $0 } }
        }
        return faces
    }
}
