import Foundation
import Rostrum
import RostrumAnalysis
import RostrumPerception
import Testing

@Suite struct SpeakerTests {
    private static func speech(voice: String = "slt") throws -> [Float] {
        let words =
            "My father bought a basket of apples at the market and afterwards we all walked back along the harbour"
        return try TalkingHeads.sound("flite=voice=\(voice):text='\(words)'")
    }

    /// Plucked notes with overtones, four a second, which rise and fall as syllables do.
    private static let tune =
        "aevalsrc='st(0,2*PI*t*220*pow(2,mod(floor(4*t)*7,12)/12));"
        + "0.2*exp(-9*mod(t,0.25))*(sin(ld(0))+sin(2*ld(0))/2+sin(3*ld(0))/3+sin(5*ld(0))/5)':d=6"

    private static func voice(in sound: [Float], by length: Int = 16000) throws -> Voice {
        var meter = VoiceMeter()
        for start in stride(from: 0, to: sound.count, by: length) {
            try meter.add(Array(sound[start...].prefix(length)))
        }
        return try meter.heard()
    }

    private static func share(of voice: Voice) -> Double { voice.likelihood.map { $0 > 0.5 ? 1.0 : 0 }.mean }

    /// A jaw that opens with `voice` during `turn`.
    private static func jaw(following voice: Voice, during turn: Range<Double>, late: Double = 0)
        -> @Sendable (Double) -> Double
    {
        let peak = Double(voice.loudness.max() ?? 0)
        return { time in
            let level = voice.loudness[voice.steps(in: time - late..<time - late + 0.01)].first
            return turn.contains(time) ? level.map { Double($0).ramp(from: peak - 25, to: peak) } ?? 0 : 0
        }
    }

    @Test(arguments: [("slt", 1.0), ("rms", 0.03), ("awb", 0.5)])
    func speechIsHeardAtAnyLevel(speaker: String, gain: Float) throws {
        #expect(try Self.share(of: Self.voice(in: Self.speech(voice: speaker).map { $0 * gain })) > 0.85)
    }

    @Test(arguments: [tune, "sine=d=6", "anoisesrc=d=6:c=pink:a=0.3:seed=1,tremolo=f=4:d=0.9", "anullsrc=d=6"])
    func musicNoiseAndSilenceAreNotSpeech(source: String) throws {
        let voice = try Self.voice(in: TalkingHeads.sound(source))
        #expect(abs(voice.likelihood.count - 150) <= 1)
        #expect(Self.share(of: voice) < 0.05)
    }

    @Test func speechIsFoundWhereItLiesOverMusic() throws {
        let (tune, speech) = (try TalkingHeads.sound(Self.tune), try Self.speech().prefix(48000))
        let silence = [Float](repeating: 0, count: tune.count)
        let (music, spoken): ([Float], [Float]) = (tune + tune, silence + Array(speech) + silence)
        let voice = try Self.voice(in: zip(music, spoken).map { (low: Float, loud: Float) in 0.3 * low + loud })
        #expect(voice.peakLikelihood(in: 0..<5.5) < 0.5 && voice.peakLikelihood(in: 9.6..<12) < 0.5)
        #expect(voice.likelihood[voice.steps(in: 6.4..<8.8)].allSatisfy { $0 > 0.5 })
    }

    @Test func howTheSoundIsHandedOverChangesNothing() throws {
        let sound = try Self.speech() + [.nan, .infinity] + Self.speech(voice: "rms")
        let (whole, pieces) = (try Self.voice(in: sound, by: sound.count), try Self.voice(in: sound, by: 777))
        #expect(whole.likelihood.count == pieces.likelihood.count && whole.loudness.allSatisfy(\.isFinite))
        #expect(zip(whole.likelihood, pieces.likelihood).allSatisfy { abs($0 - $1) < 0.01 })
        #expect(try Self.voice(in: [0.1]).likelihood.isEmpty)
    }

    @Test(arguments: [-0.15, 0, 0.1])
    func aChewingNeighbourDoesNotSpeak(late: Double) throws {
        let voice = try Self.voice(in: Self.speech())
        let jaws: [(Double) -> Double] = [
            { 0.5 + 0.5 * sin(11 * $0) }, Self.jaw(following: voice, during: 0..<9, late: late), { _ in 0.3 },
        ]
        let mouths = jaws.map { jaw in
            stride(from: 0, to: 5, by: 0.08).map { MouthSample(time: $0, openness: 0.08 * jaw($0)) }
        }
        let speaking = Speakers.speaking(mouths: mouths + [[]], voice: voice, at: [1, 2, 3, 4, 30])
        #expect(speaking[1].dropLast().allSatisfy { $0 > 0.7 } && speaking[1].last == 0, "\(speaking)")
        #expect((speaking[0] + speaking[2]).allSatisfy { $0 < 0.3 } && speaking[3] == [0, 0, 0, 0, 0], "\(speaking)")
    }

    @Test func nobodySpeaksForANarrator() throws {
        let still = stride(from: 0, to: 5, by: 0.08).map {
            MouthSample(time: $0, openness: 0.01 + 0.001 * sin(97 * $0))
        }
        let speaking = Speakers.speaking(mouths: [still, still], voice: try Self.voice(in: Self.speech()), at: [1, 3])
        #expect(speaking.joined().allSatisfy { $0 < 0.2 })
        #expect(Speakers.speaking(mouths: [still], voice: Voice(), at: [1]) == [[0]])
    }

    private func mouths(in video: TalkingHeads, from start: Double = 0, threads: Int = 1, looksPerSecond: Double = 1)
        throws -> (mouths: [[MouthSample]], voice: Voice)
    {
        let footage = try VideoAnalyser(video: video, engine: video, looksPerSecond: looksPerSecond)
            .footage(span: start..<Double.infinity, job: Job(threads: threads))
        let faces = footage.shots.flatMap(\.sightings).map(\.faces)
        #expect(faces.joined().allSatisfy { $0.facing ?? 0 > 0.5 && $0.captureQuality != nil })
        return (faces[0].indices.map { person in faces.flatMap { $0[person].mouth } }, footage.voice)
    }

    @Test func turnsAreFoundFromPicturesAndSound() throws {
        let sound = try Self.speech()
        let heard = try Self.voice(in: sound)
        let video = try TalkingHeads(sound: sound, jaws: [0..<3, 3..<9].map { Self.jaw(following: heard, during: $0) })
        let (mouths, voice) = try mouths(in: video, from: 1)
        let speaking = Speakers.speaking(mouths: mouths, voice: voice, at: [1.5, 2.3, 3.7, 4.5])
        #expect(
            speaking.map { $0.map { $0 > 0.5 } } == [[true, true, false, false], [false, false, true, true]],
            "\(speaking)")
        #expect(try self.mouths(in: video, from: 1, threads: 3).mouths == mouths)
        #expect(try self.mouths(in: video, from: 1, threads: 3, looksPerSecond: 0.2).mouths[0].count == mouths[0].count)
    }

    @Test func mouthsAreLeftAloneWithoutSpeechOrCompany() throws {
        let (tune, speech) = (try TalkingHeads.sound(Self.tune).prefix(32000), try Self.speech().prefix(32000))
        #expect(try mouths(in: TalkingHeads(sound: Array(tune), jaws: [{ _ in 0 }, { _ in 0 }])).mouths == [[], []])
        #expect(try mouths(in: TalkingHeads(sound: Array(speech), jaws: [{ _ in 0 }])).mouths == [[]])
    }
}
