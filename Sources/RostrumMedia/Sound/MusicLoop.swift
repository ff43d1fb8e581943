import Foundation

/// Plays files of music one after another, round and round.
final class MusicLoop {
    private let files: [URL]
    private let form: SoundForm
    private let job: Job
    private var reader: SoundReader?
    private var next = 0

    init(_ music: Track.Music, form: SoundForm, job: Job) throws {
        (files, self.form, self.job) = (music.files, form, job)
        // A bad file is found now, and not when the film has been drawn as far as its turn.
        for file in files { try SoundFile.checkDecodable(file, job: job) }
        var toSkip = form.count(in: music.start)
        while toSkip > 0 { toSkip -= try read(min(toSkip, form.rate)).count / form.channels }
    }

    /// The next `count` samples of each channel.
    func read(_ count: Int) throws -> [Float] {
        guard !files.isEmpty else { return [Float](repeating: 0, count: count * form.channels) }
        var samples = try reader?.read(count) ?? []
        while samples.count < count * form.channels {
            let file = files[next]
            reader = try SoundReader(music: file, form: form, job: job)
            next = (next + 1) % files.count
            let more = try reader?.read(count - samples.count / form.channels) ?? []
            guard !more.isEmpty else { throw SoundFile.undecodable(file) }
            samples += more
        }
        return samples
    }
}
