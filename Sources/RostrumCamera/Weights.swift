/// Every number that decides a framing. `make fit` sets those that labelled clips can tell about.
///
/// A cost is for each second, and 1 is about that of leaving out the only subject.
package enum Weight: Int, CaseIterable, Sendable {
    // Importance. Each adds this many times a measure to a subject's log odds of being what the shot is about.

    /// The logarithm of its share of where viewers look.
    case attention
    /// How surely it is foreground.
    case foreground
    /// How much it moves, beside the one that moves most. A poster does not.
    case motion
    /// How surely it faces us, and how large that face is beside the largest.
    case facing
    /// How surely it speaks.
    case speaking
    /// How closely the source's camera follows it.
    case followed
    /// The share of the time around for which it is on screen. Passers-by come and go.
    case presence
    /// The logarithm of its size.
    case size
    /// How near it is to the middle, where the source's operator put what mattered.
    case centrality
    /// Whether the source's own frame cuts it at a side.
    case clipped
    /// The logarithm of how sure it is that the subject is there.
    case sureness
    /// How near it is to a ball.
    case nearBall
    /// Being a person, an animal, a ball or hands, and not just a thing.
    case person, animal, ball, hands
    /// The share of a thing that is writing, as a hoarding is.
    case writing
    /// The log odds that the shot is about none of its subjects, but about the scenery.
    case scenery
    /// What the logarithm of the number of subjects who share the attention adds to that: a crowd is scenery.
    case crowd

    // Costs for each subject, times its importance.

    /// Its head, or its middle, is cut or left out.
    case headLeftOut
    /// The share of its body that is left out, beyond what must be.
    case bodyLeftOut
    /// It is at the window's edge, and not where an operator would put it.
    case offCentre
    /// The window's top touches its hair.
    case headroom
    /// The logarithm of how much smaller it is than in a crop, as far as that makes it hard to see.
    case smallness
    /// Its head is under a platform's buttons.
    case covered

    // Costs of a framing as a whole.

    /// The share of attention, of the foreground, and of motion that another place would hold, and this one does not.
    case attentionLeftOut, foregroundLeftOut, motionLeftOut
    /// The share of attention that is left out of a photo, which has no motion or speech to go by.
    case stillAttention
    /// The window is its own length from the middle of the picture. It counts by the importance of the scenery.
    case offMiddle
    /// A large face is sliced, whoever's it is, or a subject that has none, by its importance.
    case sliced
    /// A face, or a whole window, is shown twice.
    case shownTwice
    /// Text that must be read, a slide or a diagram is not whole.
    case unread
    /// A logo or a name strap is sliced.
    case overlayCut
    /// A window lies across the edge of a panel.
    case panelCut
    /// A face cam is shown without its main picture, or that without the cam.
    case camApart
    /// The output is divided in two. More windows cost more, by the root of their number.
    case split
    /// A window of a stack is on someone who takes no part in a talk: turned away, passing or moving about.
    case stranger
    /// The picture does not fill the output.
    case fit
    /// The logarithm of how much more the picture is enlarged than in a crop.
    case enlargement

    // Costs of changing, each paid once.

    /// Moving a window by its own length, beyond where its subject takes it.
    case travel
    /// Cutting to another place or layout.
    case cut
    /// The fewest seconds between two such cuts.
    case shortestTake

    // Costs of a move over a photo, each paid once.

    /// A head is sliced where the move begins or ends, or is never seen whole. Each counts by its prominence.
    case slicedAtEnd, headUnseen
    /// The share of the foreground that is never seen, and that any plain part of it is not.
    case subjectUnseen, subjectPartial
    /// The share of attention that is left out at the move's worst moment, and throughout it.
    case attentionAway, attentionUnseen
    /// The share that lies to the window's sides at that moment.
    case attentionAside
    /// The seconds for which each end counts as a framing.
    case betterEnd, worseEnd
    /// A push falls short by a logarithm of 1, when its wide end leaves much out and when it shows all.
    case shortPush, shortPushFromAll
    /// A pan over a panorama, or a drift, covers none of the way that it has time for.
    case shortPan
    /// The move is a pan, or a drift, and not a push.
    case pan, drift

    // Composition.

    /// The share of a head whose loss is as bad as losing all of it.
    case worstCut
    /// The seconds of a subject's way, and of a pan over scenery, that lie ahead in the window.
    case lead, panLead
    /// The room before a profile, in window widths.
    case lookingRoom
    /// How far a subject may stray from its place before that matters, in half windows.
    case slack
    /// How far down the window the eyes sit.
    case eyeLine
    /// A head's height in a stack or at a stop, as a share of its window's shorter side.
    case stackedHead
    /// The size, as a share of the output's, below which a head is hard to see.
    case smallHead
    /// The most of the output's height that a face cam takes.
    case camHeight
    /// The margin round what is fitted, and round subtitles, in picture heights.
    case margin
    /// The seconds without a subtitle through which its band stays.
    case bandGap

    // The path, in window lengths.

    /// For each length travelled in a long move, and in a short one, so that the camera rests or means to move.
    case longMove, shortMove
    /// For each change of speed, and of acceleration.
    case turning, jerk
    /// How fast the documentary style pushes in, as a logarithm a second.
    case zoomPace

    // Doubt: the log odds that a framing needs a look.

    /// For any framing, and for what its windows still cost once they move smoothly.
    case doubt, doubtOfCost
    /// For a different framing that is as cheap, and for the importance of subjects who have no face to go by.
    case doubtOfRival, doubtOfFaceless
    /// For what the faults of a move over a photo cost.
    case doubtOfMove

    fileprivate var standard: Double {
        switch self {
        case .attention: 0.86
        case .foreground: 0.008
        case .motion: 1.757
        case .facing: 1.262
        case .speaking: 3.238
        case .followed: 1.186
        case .presence: 0.708
        case .size: 0.768
        case .centrality: 0.656
        case .clipped: -0.26
        case .sureness: 0.501
        case .nearBall: 0.721
        case .person: 1.422
        case .animal: 0.981
        case .ball: 1.007
        case .hands: 2.528
        case .writing: -2.094
        case .crowd: 1.495
        case .scenery: 0.648
        case .headLeftOut: 0.6
        case .bodyLeftOut: 0.521
        case .offCentre: 0.2
        case .headroom: 0.3
        case .smallness: 0.332
        case .covered: 0.3
        case .stillAttention: 4
        case .offMiddle: 1.028
        case .attentionLeftOut: 1.178
        case .foregroundLeftOut: 0.616
        case .motionLeftOut: 0.364
        case .sliced: 0.335
        case .shownTwice: 1.094
        case .unread: 1.339
        case .overlayCut: 0.03
        case .panelCut: 0.221
        case .camApart: 0.972
        case .split: 0.22
        case .stranger: 0.457
        case .fit: 0.585
        case .enlargement: 0.203
        case .travel: 1
        case .cut: 0.55
        case .shortestTake: 2
        case .slicedAtEnd: 2
        case .headUnseen: 1.5
        case .subjectUnseen: 2
        case .subjectPartial: 0.5
        case .attentionAway: 0.6
        case .attentionUnseen: 0.2
        case .attentionAside: 10
        case .betterEnd: 0.1
        case .worseEnd: 0.05
        case .shortPush: 0.1
        case .shortPushFromAll: 0.6
        case .shortPan: 0.4
        case .pan: 0.01
        case .drift: 0.15
        case .worstCut: 0.4
        case .lead: 0.3
        case .panLead: 0.7
        case .lookingRoom: 0.15
        case .slack: 0.2
        case .eyeLine: 0.36
        case .stackedHead: 0.42
        case .smallHead: 0.16
        case .camHeight: 0.36
        case .margin: 0.025
        case .bandGap: 8
        case .longMove: 0.02
        case .shortMove: 1
        case .turning: 0.07
        case .jerk: 0.004
        case .zoomPace: 0.025
        case .doubt: -2.24
        case .doubtOfCost: 1.609
        case .doubtOfRival: 1.669
        case .doubtOfFaceless: 2.617
        case .doubtOfMove: 4
        }
    }
}

/// A value for each ``Weight``.
package struct Weights: Hashable, Sendable {
    /// In the order of the weights' cases.
    package var values: [Double]

    package static let standard: Weights = Weights(values: Weight.allCases.map(\.standard))

    package subscript(weight: Weight) -> Double {
        get { values[weight.rawValue] }
        set { values[weight.rawValue] = newValue }
    }

    package func sum(of terms: [(weight: Weight, amount: Double)]) -> Double {
        terms.reduce(0) { $0 + self[$1.weight] * $1.amount }
    }
}
