extension Footage {
    /// The seconds of a stream that are kept behind the frame that is being decided. They tell a logo from a title,
    /// and carry a band of subtitles through a pause.
    package static let memory: Double = 12
    /// The seconds for which a stream is taken to stay as it was last seen. A move or a cut pays for itself in them.
    private static let outlook: Double = 2

    /// The latest seconds of a stream. Its frames are numbered from the first of `times`, and keep those times.
    ///
    /// - Parameters:
    ///   - times: When each frame starts. There is at least one.
    ///   - cuts: When each shot but the first starts.
    ///   - hasEnded: Whether no frame follows.
    package init(
        recent times: [Double], size: PixelSize, cuts: [Double], sightings: [Sighting], voice: Voice, hasEnded: Bool
    ) {
        // A length of two frames or more tells a video from a photo.
        let last = times[times.count - 1]
        let rest = hasEnded ? 0.01 : Self.outlook
        var source = Track.Source(
            id: "", url: .init(filePath: "/"), size: size, frameRate: FrameRate(1), frameCount: times.count + 1)
        source.frameTimes = times + [last + rest / 2, last + rest]
        self.init(
            source: source, frames: 0..<source.frameCount, cuts: cuts.map(source.frame(nearest:)), sightings: sightings)
        self.voice = voice
    }

    /// As much of a whole video as a stream of it has shown when the frame at `time` is due, so that a live camera can
    /// be scored without analysing again. Near the end, its cuts and voice are a little surer than a stream's.
    package func recent(at time: Double, lookingAhead seconds: Double) -> Footage {
        let span = time - Self.memory...time + seconds
        let frames = source.frame(at: span.lowerBound)...source.frame(at: span.upperBound)
        var (sightings, heard) = (shots.flatMap(\.sightings).filter { span.contains($0.time) }, voice)
        for look in sightings.indices {
            for face in sightings[look].faces.indices {
                sightings[look].faces[face].mouth.removeAll { $0.time > span.upperBound }
            }
        }
        let steps = voice.steps(in: 0..<span.upperBound)
        (heard.likelihood, heard.loudness) = (Array(voice.likelihood[steps]), Array(voice.loudness[steps]))
        return Footage(
            recent: frames.map(source.time), size: source.size,
            cuts: shots.map(\.span.lowerBound).filter(span.contains),
            sightings: sightings, voice: heard, hasEnded: span.upperBound >= source.duration)
    }
}

extension Double {
    /// How far the analysis of a stream may look ahead when a frame must leave this many seconds after it came. The
    /// rest is for decoding, the last look, drawing and encoding.
    package var lookAheadWithinDelay: Double { max(self - 0.4, self / 2) }
}
