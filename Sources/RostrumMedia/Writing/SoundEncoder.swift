import CFFmpeg
import CMedia

/// Encodes a mix as AAC, or for WebM as Opus.
final class SoundEncoder: SideStream {
    let stream: MediaStream
    private let context: CodecContext
    private let form: SoundForm
    private let mix: any SoundSource
    private let muxer: Muxer
    /// The samples that each channel has in all, and those encoded so far.
    private var length: Int
    private var position = 0

    /// Bits a second for each channel. At the usual rate, AAC can overshoot a limiter's ceiling by 2.5 dB, and clip.
    private static let bitRates: (usual: Int, limited: Int) = (96000, 160_000)

    /// - Parameters:
    ///   - isLimited: Whether many of the sound's peaks lie just under full scale.
    ///   - mix: Makes the sound, in the form nearest to `wanted` that the encoder takes.
    init(
        form wanted: SoundForm, duration: Double, isLimited: Bool, muxer: Muxer,
        mix: (SoundForm) throws -> any SoundSource
    ) throws {
        let name = muxer.container == .webm ? "libopus" : "aac"
        guard let codec = avcodec_find_encoder_by_name(name) else {
            throw RostrumError(
                .invalidOption, "This FFmpeg lacks \(name) to encode the sound; choose another kind of file.")
        }
        let rates = ff_encoder_sample_rates(codec).map { list in (0...).lazy.map { Int(list[$0]) }.prefix { $0 != 0 } }
        var form = wanted
        if rates?.contains(form.rate) == false { form.rate = 48000 }
        let bitRate = isLimited ? min(Self.bitRates.limited, 4 * form.rate) : min(Self.bitRates.usual, 3 * form.rate)
        if let opened = try? Self.open(codec, form: form, bitRate: bitRate) {
            context = opened
        } else {
            form = SoundForm(rate: form.rate, channels: 2)
            form.pair = wanted.pair
            context = try Self.open(codec, form: form, bitRate: bitRate)
        }
        (self.form, self.muxer, self.mix, length) = (form, muxer, try mix(form), form.count(in: duration))
        stream = try muxer.addStream(from: context)
    }

    func write(upTo time: Double) throws {
        try write(upTo: time, samples: length)
    }

    /// The same for a mix of which only so many samples of each channel have been made.
    func write(upTo time: Double, samples: Int) throws {
        while position < min(length, form.count(in: time)), min(length, position + Int(context.frame_size)) <= samples {
            let count = min(Int(context.frame_size), length - position)
            try encode(frame(of: mix.read(count)))
            position += count
            if position == length { try encode(nil) }
        }
    }

    /// Ends a mix whose length was not known beforehand.
    func finish(samples: Int) throws {
        length = samples
        try position < length ? write(upTo: .infinity) : encode(nil)
    }

    private func encode(_ frame: OwnedFrame?) throws {
        try context.send(frame: frame)
        while let packet = try context.receivePacket() {
            packet.time_base = context.time_base
            try muxer.write(packet, to: stream)
        }
    }

    private func frame(of samples: [Float]) throws -> OwnedFrame {
        let (frame, channels) = (try OwnedFrame(), form.channels)
        (frame.format, frame.ch_layout, frame.sample_rate) = (
            context.sample_fmt.rawValue, form.layout, Int32(form.rate)
        )
        (frame.nb_samples, frame.pts) = (Int32(samples.count / channels), Int64(position))
        try checked(av_frame_get_buffer(frame.pointer, 0))
        let planes = context.sample_fmt == AV_SAMPLE_FMT_FLTP ? channels : 1
        for plane in 0..<planes {
            let output = UnsafeMutableRawPointer(frame.plane(plane).start).assumingMemoryBound(to: Float.self)
            for index in 0..<samples.count / planes {
                let sample = samples[index * planes + plane]
                output[index] = sample.isFinite ? sample.clamped(to: -1...1) : 0
            }
        }
        return frame
    }

    private static func open(_ codec: UnsafePointer<AVCodec>, form: SoundForm, bitRate: Int) throws -> CodecContext {
        let context = try CodecContext(codec)
        context.sample_fmt = codec.pointee.id == AV_CODEC_ID_AAC ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_FLT
        (context.sample_rate, context.ch_layout) = (Int32(form.rate), form.layout)
        context.time_base = AVRational(num: 1, den: Int32(form.rate))
        context.bit_rate = Int64(form.channels * bitRate)
        context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER
        try context.open()
        return context
    }
}
