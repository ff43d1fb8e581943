import Foundation
import RostrumMedia

extension Track {
    /// Refuses a source or music file that the film needs but that is missing, or is no longer what the track says.
    func checkMedia(job: Job) throws {
        let shown = Set(clips.map(\.source))
        for source in sources where shown.contains(source.id) {
            try job.checkpoint()
            try Self.requireExisting(source.url)
            guard let difference = try source.difference(job: job) else { continue }
            throw RostrumError.reading(
                source.url, .invalidTrack, cause: difference,
                remedy: "\(Remedy.replaceSource)")
        }
        for file in music?.files ?? [] {
            try Self.requireExisting(file)
            _ = try SoundFile.sound(of: file)
        }
    }

    private static func requireExisting(_ url: URL) throws {
        guard !url.exists, errno == ENOENT else { return }
        throw RostrumError.reading(
            url, cause: "the track names it, but there is no such file", remedy: "\(Remedy.locateSource)")
    }
}

extension Track.Source {
    /// How the file differs from this description of it, if it does.
    fileprivate func difference(job: Job) throws -> String? {
        func differing(_ actual: String, _ expected: String) -> String { "\(actual), but the track says \(expected)" }
        guard let frameRate else {
            let actual = try PhotoReader.info(at: url, limits: job.limits).size
            return actual == size ? nil : differing("it is \(actual)", "\(size)")
        }
        let video = try VideoFile(url: url, limits: job.limits)
        var actual = video.source
        guard actual.size == size else { return differing("it is \(actual.size)", "\(size)") }
        if let rate = actual.frameRate, rate != frameRate { return differing("its rate is \(rate)", "\(frameRate)") }
        actual.setFrameTimes(try video.frameTimes(job: job))
        // A damaged video has packets that gave no frame when it was analysed, yet it lasts as long.
        let isAsLong = actual.frameCount == frameCount || abs(actual.duration - duration) < 1.5 * frameRate.seconds(1)
        return isAsLong ? nil : differing("it has \(actual.frameCount) frames", "\(frameCount)")
    }
}
