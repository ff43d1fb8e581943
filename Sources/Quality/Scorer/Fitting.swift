import Foundation
import RostrumCamera

/// Fits the weights to labelled clips. Each is held near a guess, so that few clips cannot carry it far.
enum Fitting {
    /// What a weight would be with no clips to go by. Importance may change its sign, and a cost only its size. Those
    /// that are missing shape the path, the composition or how readily people are stacked, of which labelled stills say
    /// little.
    private static let importance: [Weight: Double] = [
        .attention: 1, .foreground: 1, .motion: 1.5, .facing: 1.5, .speaking: 3, .followed: 1, .presence: 1, .size: 0.5,
        .centrality: 1, .clipped: -0.5, .sureness: 1, .nearBall: 0.7, .person: 0.5, .animal: 1, .ball: 1, .hands: 2,
        .writing: -2, .scenery: 0.5, .crowd: 1,
    ]
    private static let costs: [Weight: Double] = [
        .headLeftOut: 0.7, .bodyLeftOut: 0.4, .smallness: 0.3, .offMiddle: 0.7, .attentionLeftOut: 1.2,
        .foregroundLeftOut: 0.8, .motionLeftOut: 0.5, .sliced: 0.3, .shownTwice: 1, .unread: 1.3, .panelCut: 0.25,
        .camApart: 1, .stranger: 0.3, .fit: 0.6, .enlargement: 0.2,
    ]
    /// The deviation from its guess of an importance, and of the logarithm of a cost.
    private static let importanceSpread: Double = 0.6
    private static let costSpread: Double = 0.35
    /// The share of right moments that may be called unsure.
    private static let falseAlarms: Double = 0.09
    private static let folds: Int = 5

    /// The weights for all the clips, and the figures of each clip under weights that were fitted without it.
    static func fit(to clips: [LabelledClip], from start: Weights) throws -> (weights: Weights, crossValidated: Figures)
    {
        var guess = start
        for (weight, value) in importance.merging(costs, uniquingKeysWith: max) { guess[weight] = value }
        // A conversation's two files of labels stay together.
        let names = Set(clips.map(\.name)).sorted()
        let fold = clips.map { (names.firstIndex(of: $0.name) ?? 0) % folds }
        let examples = try clips.concurrentMap { [guess] in TrainingExample.all(in: $0, weights: guess) }
        let fitted = try Array(0...folds).concurrentMap { [guess] left in
            descend(from: guess, on: zip(examples, fold).filter { $1 != left }.flatMap(\.0))
        }
        let unseen = try Array(zip(clips, fold)).concurrentMap { verdicts(on: $0, weights: fitted[$1]) }
        let seen = try clips.concurrentMap { verdicts(on: $0, weights: fitted[folds]) }
        let calibrated = (0...folds).map { left in
            let kept = fold.indices.filter { fold[$0] != left }
            return calibrate(fitted[left], on: kept.flatMap { unseen[$0] }, alarmsOn: kept.flatMap { seen[$0] })
        }
        let figures = try Array(zip(clips, fold)).concurrentMap { Figures(of: $0, weights: calibrated[$1]) }
        return (calibrated[folds], Figures(adding: figures))
    }

    /// The source of the table, with these values in it.
    static func table(_ source: String, rewrittenWith weights: Weights) -> String {
        let lines = source.split(separator: "\n", omittingEmptySubsequences: false).map { line in
            let weight = Weight.allCases.first { line.hasPrefix("        case .\($0): ") }
            return weight.map { "        case .\($0): \(weights[$0].decimal(places: 3))" } ?? String(line)
        }
        return lines.joined(separator: "\n")
    }

    /// Adam, on the examples' loss and the pull of the guesses.
    static func descend(from guess: Weights, on examples: [TrainingExample]) -> Weights {
        let (steps, free) = (120, Weight.allCases.filter { importance[$0] != nil || costs[$0] != nil })
        var weights = guess
        var (offsets, means, squares) = (free.map { _ in 0.0 }, free.map { _ in 0.0 }, free.map { _ in 0.0 })
        for step in 1...steps {
            var slopes = guess.values.map { _ in 0.0 }
            for example in examples { _ = example.loss(at: weights, addingTo: &slopes) }
            for (index, weight) in free.enumerated() {
                let isCost = costs[weight] != nil
                let spread = isCost ? costSpread : importanceSpread
                let slope = slopes[weight.rawValue] * spread * (isCost ? weights[weight] : 1) + offsets[index]
                means[index] += (slope - means[index]) / min(Double(step), 6)
                squares[index] += (slope * slope - squares[index]) / min(Double(step), 50)
                offsets[index] -=
                    0.2 * (1 - Double(step) / Double(steps + 1)) * means[index] / (squares[index].squareRoot() + 1e-9)
                weights[weight] =
                    isCost ? guess[weight] * exp(spread * offsets[index]) : guess[weight] + spread * offsets[index]
            }
        }
        return weights
    }

    private typealias Outcome = (doubts: [(weight: Weight, amount: Double)], isWrong: Bool)

    private static func verdicts(on clip: LabelledClip, weights: Weights) -> [Outcome] {
        guard let moments = clip.labels.moments else { return [] }
        let frames = clip.plan(layout: .auto, weights: weights)
        return moments.filter { $0.frame < frames.count }.map {
            (frames[$0.frame].doubts, !frames[$0.frame].faults(against: $0).isEmpty)
        }
    }

    /// Logistic regression of being wrong on the doubts, with the threshold put where few right moments are flagged.
    private static func calibrate(_ start: Weights, on outcomes: [Outcome], alarmsOn own: [Outcome]) -> Weights {
        guard outcomes.contains(where: \.isWrong), own.contains(where: { !$0.isWrong }) else { return start }
        var weights = start
        func odds(_ outcome: Outcome) -> Double {
            outcome.doubts.isEmpty ? -.infinity : weights.sum(of: outcome.doubts)
        }
        let guesses: [Weight: Double] = [.doubt: -3, .doubtOfCost: 3, .doubtOfRival: 3, .doubtOfFaceless: 1]
        for (weight, guess) in guesses { weights[weight] = guess }
        for _ in 0..<1000 {
            var slopes = guesses.reduce(into: [Weight: Double]()) { $0[$1.key] = (weights[$1.key] - $1.value) / 9 }
            for outcome in outcomes {
                let error = 1 / (1 + exp(-odds(outcome))) - (outcome.isWrong ? 1 : 0)
                for (weight, amount) in outcome.doubts { slopes[weight, default: 0] += error * amount }
            }
            for (weight, slope) in slopes { weights[weight] -= 3 * slope / Double(outcomes.count + 10) }
        }
        weights[.doubt] -= own.filter { !$0.isWrong }.map { max(-20, odds($0)) }.quantile(1 - falseAlarms) + 0.01
        return weights
    }
}
