import Foundation
import RostrumCamera
import Testing

@Suite struct ConversationTests {
    private typealias Video = ImaginedVideo
    private let pair = [Video.face(at: 0.2), Video.face(at: 0.8)]

    private func video(_ faces: [FractionRect], seconds: Double = 12) -> Video {
        Video(seconds: seconds, subjects: { _ in faces }, faces: { _ in faces })
    }

    /// Plans a conversation of two in which `speakers` says whose mouths move.
    private func track(layout: Layout = .auto, speakers: @escaping (Double) -> Set<Int>) throws -> Track {
        var video = video(pair)
        video.speakers = speakers
        return try video.track { $0.layout = layout }
    }

    @Test(arguments: [Layout.auto, .crop])
    func cutsToTheSpeakerAtTheStartOfTheirTurn(layout: Layout) throws {
        let track = try track(layout: layout) { $0 < 4 ? [0] : $0 < 5 ? [] : [1] }
        #expect(track.clips.map(\.windows.count) == [1, 1])
        #expect(track.leastShown(during: 0..<4) { _ in pair[0] } > 0.999)
        #expect(track.leastShown(during: 5..<12) { _ in pair[1] } > 0.999)
    }

    @Test func keepsNoRoomForSomeoneWhoHasSteppedAway() throws {
        let (face, thing) = (Video.face(at: 0.3), Video.figure(at: 0.5))
        let isAway = { (time: Double) in (6..<14).contains(time) }
        let video = Video(seconds: 20, subjects: { [isAway($0) ? thing : face] }, faces: { isAway($0) ? [] : [face] })
        let middles = try video.track().views.filter { (9..<11).contains($0.time) }.map(\.windows[0].midX)
        #expect(abs(middles.mean - thing.midX) < 0.06)
    }

    @Test func ignoresAShortInterjection() throws {
        #expect(try track { (5..<5.5).contains($0) ? [1] : [0] }.clips.map(\.windows.count) == [1])
    }

    @Test func showsBothWhenTurnsAreQuickOrPeopleTalkAtOnce() throws {
        let quick = try track { [Int($0 / 0.8) % 2] }
        #expect(
            quick.views.prefix(270).allSatisfy { $0.windows.count == 2 }, "\(quick.clips.map { ($0.span, $0.reason) })")
        #expect(try track { _ in [0, 1] }.clips.map(\.windows.count) == [2])
    }

    @Test func holdsEachFramingForTwoSecondsEvenWhenItMayOnlyCrop() throws {
        let placements = Timeline(try track(layout: .crop) { [Int($0 / 1.3) % 2] }).placements
        #expect(placements.allSatisfy { $0.duration > 1.95 })
    }

    @Test func withoutSoundSplitsWithFacesOfOneSize() throws {
        let faces = [pair[0], pair[1].scaled(by: 0.85)]
        let track = try video(faces).track()
        let windows = track.views[0].windows
        try #require(windows.count == 2)
        #expect(track.clips[0].windows.map(\.place.y) == [0, 960])
        #expect(zip(faces, windows).allSatisfy { $0.share(inside: $1) > 0.999 })
        let sizes = zip(faces, windows).map { $0.height / $1.height }
        #expect(abs(sizes[0] - sizes[1]) < 0.02)
    }

    @Test func aSquareIsSplitSideBySide() throws {
        let track = try video(pair).track(size: PixelSize(width: 1080, height: 1080))
        #expect(track.clips[0].windows.map(\.place.x) == [0, 540])
        #expect(zip(pair, track.views[0].windows).allSatisfy { $0.share(inside: $1) > 0.999 })
    }

    @Test func eachWindowOfASplitKeepsToItsOwnSide() throws {
        let faces = [0.3, 0.7].map { FractionRect(midX: $0, midY: 0.35, width: 0.2, height: 0.42) }
        let windows = try video(faces).track().views[0].windows
        try #require(windows.count == 2)
        #expect(windows[0].maxX < 0.505 && windows[1].x > 0.495)
        #expect(zip(faces, windows).allSatisfy { $0.share(inside: $1) > 0.999 })
    }

    @Test(arguments: [[0.18, 0.5, 0.82], [0.11, 0.37, 0.63, 0.89]])
    func threeOrFourGetAWindowEachWithHeadsOfOneSizeOnOneLine(places: [Double]) throws {
        let faces = places.enumerated().map {
            Video.face(at: $1, y: 0.4 + 0.02 * Double($0)).scaled(by: 1 + 0.1 * Double($0 % 2))
        }
        let track = try video(faces).track { $0.layout = .split }
        let (windows, places) = (track.views[0].windows, track.clips[0].windows.map(\.place))
        #expect(track.clips.count == 1 && places.map(\.area).sum == Video.tall.bounds.area)
        #expect(
            faces.allSatisfy { face in
                windows.map(face.share).sorted().suffix(2).map { $0.rounded(places: 1) } == [0, 1]
            })
        let heads = faces.compactMap { face in
            windows.first { face.share(inside: $0) > 0.5 }.map {
                (face.height / $0.height, (face.midY - $0.y) / $0.height)
            }
        }
        #expect(heads.allSatisfy { abs($0.0 / heads[0].0 - 1) < 0.12 && abs($0.1 - heads[0].1) < 0.06 })
    }

    @Test(arguments: [0.5, 1, 1.6])
    func theSpeakerIsNeverSmallerAloneThanInTheSplit(size: Double) throws {
        let video = video(pair.map { $0.scaled(by: size) })
        let scales = try [Layout.split, .crop].map { layout in
            let window = try video.track { $0.layout = layout }.clips[0].windows[0]
            return window.place.height / window.keyframes[0].rect.height
        }
        #expect(scales[0] <= 1.001 * scales[1])
    }

    @Test func framesPeopleTogetherWhenTheyFit() throws {
        let faces = [Video.face(at: 0.6), Video.face(at: 0.76)]
        let track = try video(faces).track()
        #expect(track.clips.map(\.windows.count) == [1])
        #expect(faces.allSatisfy { face in track.leastShown { _ in face } > 0.999 })
    }

    @Test func aSmallFaceBehindDoesNotSplitALoneSpeaker() throws {
        let track = try video([pair[0], pair[1].scaled(by: 0.35)]).track()
        #expect(track.clips.map(\.windows.count) == [1])
        #expect(track.leastShown { _ in pair[0] } > 0.999)
    }

    @Test func aBrieflyHiddenFaceKeepsItsPlace() throws {
        var video = video(pair)
        video.faces = { [pair] in (5..<7).contains($0) ? [pair[0]] : pair }
        #expect(try video.track().clips.map(\.windows.count) == [2])
    }

    @Test func aWideGroupIsShownWithNobodySliced() throws {
        let faces = [0.1, 0.26, 0.42, 0.58, 0.74, 0.9].map { Video.face(at: $0) }
        let windows = try video(faces).track().views[0].windows
        let shares = faces.map { windows.map($0.share).max() ?? 0 }
        #expect(shares.allSatisfy { $0 < 0.1 || $0 > 0.9 })
        #expect(shares.count { $0 > 0.9 } >= 4)
    }
}
