import CFFmpeg

/// Owns a `SwrContext`, which turns decoded sound into interleaved floats of another rate and channels.
final class SoundConverter {
    private var context: OpaquePointer?
    private let form: SoundForm
    private let input: [Int32]

    /// Leads from frames like `frame` to `form`.
    init(from frame: OwnedFrame, to form: SoundForm) throws {
        (self.form, input) = (form, Self.shape(of: frame))
        var (source, target) = (frame.ch_layout, form.layout)
        if source.order != AV_CHANNEL_ORDER_NATIVE { av_channel_layout_default(&source, source.nb_channels) }
        try checked(
            swr_alloc_set_opts2(
                &context, &target, AV_SAMPLE_FMT_FLT, Int32(form.rate), &source, AVSampleFormat(frame.format),
                frame.sample_rate,
                0,
                nil))
        // Floats are not otherwise kept from clipping when channels are mixed down.
        av_opt_set_double(UnsafeMutableRawPointer(context), "rematrix_maxval", 1, 0)
        try checked(swr_init(context))
    }

    deinit { swr_free(&context) }

    func accepts(_ frame: OwnedFrame) -> Bool { Self.shape(of: frame) == input }

    /// The samples of each channel that have gone in and not yet come out.
    var delay: Int { Int(swr_get_delay(context, Int64(form.rate))) }

    /// A frame as interleaved floats or, for `nil`, what is left at the end.
    func samples(of frame: OwnedFrame?) throws -> [Float] {
        let room = try checked(swr_get_out_samples(context, frame?.nb_samples ?? 0))
        return try [Float](unsafeUninitializedCapacity: Int(room) * form.channels) { buffer, count in
            var start = UnsafeMutableRawPointer(buffer.baseAddress)?.assumingMemoryBound(to: UInt8.self)
            let input = UnsafeMutableRawPointer(frame?.extended_data)?.assumingMemoryBound(
                to: UnsafePointer<UInt8>?.self)
            count = form.channels * Int(try checked(swr_convert(context, &start, room, input, frame?.nb_samples ?? 0)))
        }
    }

    private static func shape(of frame: OwnedFrame) -> [Int32] {
        [frame.format, frame.sample_rate, frame.ch_layout.nb_channels]
    }
}
