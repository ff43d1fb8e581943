import Foundation
import RostrumMedia

/// The music, laid end to end on the timeline.
struct MusicTrack {
    /// One file of music.
    struct Piece {
        /// Counted from 1.
        let number: Int
        let link: MediaLink
        let sound: Track.Sound
        /// Its length in whole frames of the timeline.
        let frameCount: Int
    }

    /// One playing of a piece.
    struct Cue {
        let piece: Piece
        let frames: Range<Int>
        /// The frame of the piece at which it starts.
        let mediaStart: Int
        /// Its loudness, by frames from its start, or none when it is not part of the fade.
        let gain: [Level]
    }

    private(set) var pieces: [Piece] = []
    private(set) var cues: [Cue] = []
    /// The frames at the film's end over which the music dies away.
    private(set) var fade: Range<Int> = 0..<0

    init(_ music: Track.Music?, frameCount: Int, rate: FrameRate, links: [URL: MediaLink], job: Job) throws {
        guard let music else { return }
        var piecesByURL: [URL: Piece] = [:]
        for url in music.files where piecesByURL[url] == nil {
            guard let link = links[url] else { continue }
            try job.checkpoint()
            let (sound, seconds) = (try SoundFile.sound(of: url), try SoundFile.duration(of: url))
            let whole = rate.wholeFrames(in: seconds)
            pieces.append(Piece(number: pieces.count + 1, link: link, sound: sound, frameCount: whole))
            piecesByURL[url] = pieces.last
        }
        fade = max(0, frameCount - rate.frames(music.fadeOut))..<frameCount
        let order = music.files.compactMap { piecesByURL[$0] }
        var start = -(rate.frames(music.start) % order.map(\.frameCount).reduce(0, +))
        while start < frameCount {
            for piece in order {
                let frames = (start..<start + piece.frameCount).clamped(to: 0..<frameCount)
                if !frames.isEmpty {
                    cues.append(
                        Cue(piece: piece, frames: frames, mediaStart: frames.lowerBound - start, gain: gain(in: frames))
                    )
                }
                start += piece.frameCount
            }
        }
    }

    /// Most editors interpolate decibels, so an even fade takes several keys.
    private func gain(in frames: Range<Int>) -> [Level] {
        guard frames.overlaps(fade) else { return [] }
        let steps = [0, 0.25, 0.5, 0.75, 0.9, 1].map { fade.lowerBound + Int($0 * Double(fade.count)) }
        return Set(steps.map { $0.clamped(to: frames.lowerBound...frames.upperBound - 1) }).sorted().map { frame in
            let value = Double(frame + 1).ramp(from: Double(fade.upperBound), to: Double(fade.lowerBound + 1) - 1e-9)
            return Level(frame: frame - frames.lowerBound, value: value)
        }
    }
}

extension Level {
    /// The loudness in decibels, with silence at -60.
    var decibels: Double { 20 * log10(max(value, 0.001)) }
}
