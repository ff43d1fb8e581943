import Rostrum
import RostrumPerception
import Testing

@Suite struct VocabularyTests {
    private let labels: [Classification.Label] = Classification.vocabulary

    @Test func itIsAHierarchyOfDistinctLowerCaseWords() {
        let parents = Dictionary(labels.map { ($0.identifier, $0.parent) }) { first, _ in first }
        #expect(parents.count == labels.count && labels.count > 1000)
        // The command prints them unescaped.
        #expect(labels.allSatisfy { $0.identifier.allSatisfy("abcdefghijklmnopqrstuvwxyz -".contains) })
        let lineage = sequence(first: "beagle") { (name: String) -> String? in parents[name] ?? nil }
        #expect(Array(lineage) == ["beagle", "dog", "mammal", "animal"])
    }

    @Test func nothingTellsWhatKindOfPersonSomeoneIs() {
        let narrower = labels.filter { $0.parent == "person" }.map(\.identifier)
        #expect(narrower == ["crowd", "portrait", "selfie", "group photo", "hand", "foot", "eye"])
        let barred: Set<Substring> = [
            "man", "woman", "boy", "girl", "baby", "child", "adult", "bride", "groom", "athlete", "soldier", "doctor",
            "priest", "uniform", "hijab", "turban", "church", "mosque",
        ]
        #expect(labels.allSatisfy { barred.isDisjoint(with: $0.identifier.split(separator: " ")) })
    }

    @Test func noLabelIsLessSureThanANarrowerOne() {
        var random = SeededRandom(seed: 7)
        let vocabulary = Vocabulary.builtIn
        for _ in 0..<20 {
            let fits = vocabulary.labels.map { _ in Double.random(in: -30...2, using: &random) }
            let confidences = vocabulary.confidences(ofFits: fits)
            #expect(confidences.allSatisfy { $0 >= 0 && $0 <= 1 })
            let ceilings: [Double] = vocabulary.labels.map { label in label.parent.map { confidences[$0] } ?? 1 }
            #expect(zip(confidences, ceilings).allSatisfy { $0 <= $1 })
        }
    }

    @Test func alongACurvePrecisionRisesAndRecallFalls() {
        for curve in Vocabulary.builtIn.curves {
            #expect(curve.first?.recall == 1 && curve.last?.precision ?? 0 > 0.9)
            for (low, high) in zip(curve, curve.dropFirst()) {
                #expect(low.confidence < high.confidence && low.precision < high.precision && low.recall >= high.recall)
            }
        }
    }
}
