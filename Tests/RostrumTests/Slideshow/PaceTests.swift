import Foundation
import Rostrum
import Testing

@Suite struct PaceTests {
    private let scratch: Scratch
    private let studio: Studio
    private let photo: Slide

    init() throws {
        scratch = try Scratch()
        var configuration = Studio.Configuration()
        configuration.engine = .classic
        studio = Studio(configuration)
        photo = Slide(try scratch.make("a.png", ffmpeg: "-f lavfi -i color=gray:1920x1080 -frames:v 1"))
    }

    private func film(_ slides: [Slide], to music: [URL], _ change: (inout SlideshowOptions) -> Void = { _ in })
        async throws -> (track: Track, changes: [Double], notes: [String])
    {
        var options = SlideshowOptions()
        (options.move, options.music, options.changesOnBeats, options.length) = (.hold, music, true, .perPhoto(3))
        change(&options)
        let outcome = try await studio.slideshow(of: slides, to: [], options: options)
        let placements = Timeline(outcome.tracks[0]).placements
        let changes: [Double] = zip(placements, placements.dropFirst()).map { ($0.start + $0.duration + $1.start) / 2 }
        return (outcome.tracks[0], changes, outcome.notes.filter { $0.contains("beat") })
    }

    private func photos(_ count: Int) -> [Slide] { Array(repeating: photo, count: count) }

    @Test(arguments: [Drums.Pattern.rock, .house], [70.0, 96, 131, 160])
    func cutsFallOnTheBeatsOfDrums(pattern: Drums.Pattern, tempo: Double) async throws {
        let drums = Drums(pattern: pattern, beatsAMinute: tempo, seconds: 20)
        let film = try await film(photos(5), to: [drums.write("drums.mp3", in: scratch)]) { $0.transition = .cut }
        #expect(film.changes.allSatisfy { drums.miss($0) < 0.035 } && film.notes.isEmpty, "\(film.changes)")
        #expect((12...18).contains(film.track.duration))
    }

    @Test(arguments: [Drums.Pattern.waltz, .march])
    func theMiddleOfADissolveFallsOnTheFirstBeatOfABar(pattern: Drums.Pattern) async throws {
        let drums = Drums(pattern: pattern, beatsAMinute: 105, seconds: 24, lead: 0.9)
        let film = try await film(photos(5), to: [drums.write("drums.wav", in: scratch)]) { $0.length = .perPhoto(5.3) }
        #expect(film.changes.dropFirst().allSatisfy { drums.miss($0, step: drums.bar) < 0.035 }, "\(film.changes)")
        #expect(film.track.clips.dropFirst().allSatisfy { $0.dissolve == 1 })
    }

    @Test func theBeatIsFoundAfreshInEachFileAndEachTimeRound() async throws {
        let first = Drums(pattern: .rock, beatsAMinute: 88, seconds: 13.1)
        let second = Drums(pattern: .rock, beatsAMinute: 124, seconds: 11.3)
        let music = [try first.write("first.flac", in: scratch), try second.write("second.wav", in: scratch)]
        let film = try await film(photos(14), to: music) { $0.transition = .fade }
        let times = film.changes.map { $0.truncatingRemainder(dividingBy: first.seconds + second.seconds) }
        let misses = times.map { $0 < first.seconds ? first.miss($0) : second.miss($0 - first.seconds) }
        #expect(film.track.duration > 36 && misses.allSatisfy { $0 < 0.035 }, "\(times) \(misses)")
    }

    @Test(arguments: [SlideshowOptions.Length.music, .total(14.5)])
    func aSetLengthIsKeptWithAVideoThatEndsOnABeat(length: SlideshowOptions.Length) async throws {
        let drums = Drums(pattern: .rock, beatsAMinute: 75, seconds: 18)
        let video = try scratch.make("v.mp4", ffmpeg: "-f lavfi -i testsrc2=s=64x48:r=25:d=3.9 -preset ultrafast")
        let slides = [photo, Slide(video), Slide(photo.url, duration: 3), photo, photo]
        let film = try await film(slides, to: [drums.write("drums.wav", in: scratch)]) { $0.length = length }
        #expect(film.track.duration == (length == .music ? 18 : 14.5))
        #expect(film.changes.allSatisfy { drums.miss($0) < 0.05 } && film.notes.isEmpty, "\(film.changes)")
        let lengths = Timeline(film.track).placements.map(\.duration)
        #expect((3.1...3.93).contains(lengths[1]) && abs(lengths[2] - 3) <= drums.period / 2 + 0.04, "\(lengths)")
    }

    @Test(arguments: ["anoisesrc=d=12:c=pink:seed=1", "sine=d=12", "anullsrc=d=12"])
    func musicWithNoBeatKeepsTheEvenTiming(sound: String) async throws {
        let music = [try scratch.make("sound.wav", ffmpeg: "-f lavfi -i \(sound)")]
        let even = try await film(photos(4), to: music) { ($0.changesOnBeats, $0.length) = (false, .perPhoto(2.5)) }
        let film = try await film(photos(4), to: music) { $0.length = .perPhoto(2.5) }
        #expect(film.track == even.track && film.notes.count == 1 && film.notes[0].contains("even timing"))
    }

    @Test func photosThatOutnumberTheBeatsStillFillTheFilm() async throws {
        let music = [try Drums(pattern: .march, beatsAMinute: 80, seconds: 12).write("drums.wav", in: scratch)]
        let film = try await film(photos(30), to: music) { $0.length = .total(9) }
        #expect(film.track.duration == 9 && film.notes.count == 1 && film.notes[0].contains("of the 29 changes"))
    }

    @Test func aPhotoWithMoreToSeeGetsMoreOfASetLength() async throws {
        let stops = [0.2, 0.5, 0.8].map { Slide.Stop(.point(FractionPoint(x: $0, y: 0.5))) }
        let slides = [photo, Slide(photo.url, stops: stops), photo]
        let shared = try await film(slides, to: []) { ($0.changesOnBeats, $0.length) = (false, .total(20)) }
        let lengths = Timeline(shared.track).placements.map(\.duration)
        #expect(shared.track.duration == 20 && lengths[1] > 1.5 * lengths[0] && abs(lengths[0] - lengths[2]) < 0.04)
    }

    @Test func beatsNeedMusic() async throws {
        let error = await refusal { _ = try await film(photos(2), to: []) }
        #expect(error?.kind == .invalidOption && error?.description.contains("no music") == true)
    }
}
