import RostrumAnalysis
import Testing

/// From lines that were read to cues, on plain numbers.
@Suite struct ReadingsTests {
    private func line(
        _ text: String, _ span: Range<Double>, x: Double? = nil, y: Double = 0.9, confidence: Double = 0.95
    ) -> TimedText {
        let width = 0.015 * Double(text.count)
        let box = FractionRect(x: x ?? 0.5 - width / 2, y: y, width: width, height: 0.04)
        return TimedText(RecognisedText(text: text, box: box, confidence: confidence), span: span)
    }

    private func cues(_ lines: [TimedText]) -> [Track.Text] { Readings(lines).subtitles(areAll: false) }

    @Test func aDoubtfulReadingTakesTheWordsOfASureOne() {
        let pieces = [
            line("Whcre are you golng", 1..<1.5, confidence: 0.6), line("Where are you going", 1.5..<2),
            line("mm wmn ww", 2..<2.4, confidence: 0.5), line("Where are you going", 2.4..<3),
        ]
        #expect(cues(pieces) == [Track.Text("Where are you going", span: 1..<3)])
    }

    @Test func sureReadingsThatDifferByALetterAreTwoCues() {
        let found = cues([line("It was room 12", 0..<1), line("It was room 13", 1..<2)])
        #expect(found == [Track.Text("It was room 12", span: 0..<1), Track.Text("It was room 13", span: 1..<2)])
    }

    @Test func cuesNeverOverlap() {
        let cut = cues([line("In our feelings", 0..<1.2), line("In our feeling", 1..<2)])
        #expect(cut == [Track.Text("In our feelings", span: 0..<2)])
        let dissolve = cues([line("One thing", 0..<1.2), line("And another", 1..<2)])
        #expect(dissolve.map(\.span) == [0..<1.2, 1.2..<2])
    }

    @Test func twoLinesThatAreAFrameApartAreOneCue() {
        let found = cues([line("the second line", 1.04..<3), line("The first line", 1..<3.04, y: 0.84)])
        #expect(found == [Track.Text("The first line\nthe second line", span: 1..<3)])
    }

    @Test func linesThatTakeTurnsAtAMarginAreSubtitles() {
        let turns = [line("Reform has to go faster", 0..<2, x: 0.1), line("and further", 2.2..<4, x: 0.1)]
        #expect(cues(turns).map(\.text) == turns.map(\.line.text))
        #expect(cues([turns[0]]).isEmpty)
    }

    @Test func titlesLogosClocksAndPagesAreNot() {
        let page = (0..<5).map { line("A line of the credits", 20..<24, y: 0.65 + 0.06 * Double($0)) }
        let others = [
            line("A title", 0..<3, y: 0.4), line("The station's name", 30..<60), line("Half time 10:01", 5..<6, x: 0.1),
            line("Half time 10:02", 6..<7, x: 0.1), line("A flicker", 9..<9.1),
        ]
        #expect(cues(page + others).isEmpty)
        #expect(Readings([others[0]]).subtitles(areAll: true).map(\.text) == ["A title"])
    }
}
