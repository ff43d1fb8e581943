import Rostrum
import RostrumCLI
import Testing

@Suite struct ProgressLineTests {
    @Test func timeLeftFollowsThePace() {
        let line = ProgressLine(subject: "talk.mp4", stage: .rendering, fraction: 0.25, seconds: 30)
        #expect(line.plain == "Rendering talk.mp4: 25%, 1:30 left")
        #expect(line.bar(width: 80) == "Rendering talk.mp4 [=====               ] 25%, 1:30 left")
    }

    @Test func anUnknownLengthShowsTheTimeTaken() {
        let line = ProgressLine(subject: "talk.mp4", stage: .analysing, fraction: nil, seconds: 62)
        #expect(line.plain == "Analysing talk.mp4: 1:02 so far")
    }

    @Test(arguments: [1, 10, 40, 60, 80])
    func theBarNeverWraps(width: Int) {
        let line = ProgressLine(
            subject: String(repeating: "long ", count: 40), stage: .analysing, fraction: 1, seconds: 5)
        #expect(line.bar(width: width).count < width)
    }
}
