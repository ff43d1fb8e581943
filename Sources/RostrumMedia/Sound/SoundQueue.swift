import CFFmpeg

/// Turns decoded sound into interleaved floats of one form, and holds them until they are taken. It keeps them in step
/// with the pictures: gaps are filled, and overlaps dropped.
final class SoundQueue: SoundSource {
    let form: SoundForm
    private var converter: SoundConverter?
    /// What comes next, each after so many samples of silence in each channel.
    private var pieces: [(silence: Int, samples: ArraySlice<Float>)] = []
    /// The samples in each channel that have been made so far.
    private(set) var length: Int = 0
    private var isInStep = false

    /// Rounded timestamps are out by less than this many seconds, which is not worth a click.
    private static let slack: Double = 0.02

    init(form: SoundForm) { self.form = form }

    /// - Parameter time: When it is heard, in seconds from the first sample, or `nil` for straight after the last.
    func add(_ frame: OwnedFrame, at time: Double?) {
        // A damaged frame may claim any form. It is left out, and its place filled by silence.
        guard (1000...768_000).contains(frame.sample_rate) else { return }
        if converter?.accepts(frame) != true { converter = try? SoundConverter(from: frame, to: form) }
        guard let converter else { return }
        var gap = time.map { form.count(in: $0) - length - converter.delay } ?? 0
        if isInStep, abs(gap) < form.count(in: Self.slack) { gap = 0 }
        let samples = ((try? converter.samples(of: frame)) ?? []).dropFirst(max(0, -gap) * form.channels)
        append(samples, after: max(0, gap))
        isInStep = !samples.isEmpty
    }

    /// Adds what the converter still holds at the end.
    func finish() { append(((try? converter?.samples(of: nil)) ?? [])[...], after: 0) }

    /// Makes it last until `time` at least.
    func pad(to time: Double) { append([], after: max(0, form.count(in: time) - length)) }

    /// The next `count` samples of each channel, or as many as there are.
    func read(_ count: Int) -> [Float] {
        var samples: [Float] = []
        while !pieces.isEmpty, case let wanted = count - samples.count / form.channels, wanted > 0 {
            let silence = min(pieces[0].silence, wanted)
            let heard = pieces[0].samples.prefix((wanted - silence) * form.channels)
            samples += repeatElement(0, count: silence * form.channels)
            samples += heard
            pieces[0] = (pieces[0].silence - silence, pieces[0].samples.dropFirst(heard.count))
            if pieces[0].silence == 0, pieces[0].samples.isEmpty { pieces.removeFirst() }
        }
        return samples
    }

    private func append(_ samples: ArraySlice<Float>, after silence: Int) {
        guard silence > 0 || !samples.isEmpty else { return }
        pieces.append((silence, samples))
        length += silence + samples.count / form.channels
    }
}
