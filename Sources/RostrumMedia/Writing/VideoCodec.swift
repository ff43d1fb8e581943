import CFFmpeg
import CMedia
import Foundation

/// An encoder for pictures, and the settings that a user's options come to.
struct VideoCodec {
    let encoder: UnsafePointer<AVCodec>
    private let options: VideoOptions

    /// The encoders for each familiar name, best first.
    private static let encoders: [String: [String]] = [
        "h264": ["libx264", "libopenh264"], "hevc": ["libx265"], "vp9": ["libvpx-vp9"], "vp8": ["libvpx"],
        "av1": ["libsvtav1", "libaom-av1", "librav1e"], "prores": ["prores_ks"],
    ]
    private static let otherNames: [String: String] = ["avc": "h264", "x264": "h264", "h265": "hevc", "x265": "hevc"]

    /// The default rate factor and the largest.
    private static let rateFactors: [String: (usual: Double, most: Double)] = [
        "libx264": (20, 51), "libx264rgb": (20, 51), "libx265": (22, 51), "libvpx-vp9": (28, 63), "libvpx": (10, 63),
        "libsvtav1": (28, 63), "libaom-av1": (28, 63),
    ]

    private static let presets: [String] = [
        "ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow", "placebo",
    ]
    /// For encoders that number their speeds: the option, and the number that stands for each of `presets`.
    private static let speeds: [String: (option: String, numbers: [Int])] = [
        "libvpx-vp9": ("cpu-used", [8, 7, 6, 5, 4, 3, 2, 1, 0, 0]),
        "libvpx": ("cpu-used", [16, 8, 5, 4, 3, 2, 1, 0, 0, 0]),
        "libsvtav1": ("preset", [13, 12, 11, 10, 9, 8, 6, 4, 2, 0]),
        "libaom-av1": ("cpu-used", [8, 8, 8, 7, 7, 6, 4, 3, 1, 0]),
        "librav1e": ("speed", [10, 10, 9, 8, 7, 6, 4, 3, 1, 0]),
    ]

    /// What keeps each encoder from holding frames back.
    private static let liveSettings: [String: [String: String]] = [
        "libx264": ["tune": "zerolatency"], "libx265": ["tune": "zerolatency"], "libsvtav1": [:],
        "libvpx-vp9": ["deadline": "realtime", "lag-in-frames": "0"],
        "libvpx": ["deadline": "realtime", "lag-in-frames": "0"],
        "libaom-av1": ["usage": "realtime", "lag-in-frames": "0"],
    ]

    /// SVT-AV1 prints unless the environment tells it not to. A statically linked Swift runtime finds the program's
    /// arguments by way of the original environment, so they are read first, and this must not be done at load time.
    private static let silenceSVT: Void = {
        _ = CommandLine.arguments
        setenv("SVT_LOG", "0", 0)
    }()

    /// - Throws: A `RostrumError` for an unknown codec, or a rate factor or preset that it does not take.
    init(options: VideoOptions, container: Container, size: PixelSize, isHDR: Bool) throws {
        let usual = container == .webm ? "vp9" : isHDR ? "hevc" : "h264"
        let typed = options.codec?.trimmingCharacters(in: .whitespaces).lowercased().filter { $0 != "." } ?? usual
        var names = Self.encoders[Self.otherNames[typed] ?? typed] ?? [typed]
        if names.count > 1, min(size.width, size.height) < 64 { names.removeAll { $0 == "libsvtav1" } }
        guard let found = names.lazy.compactMap({ avcodec_find_encoder_by_name($0) }).first,
            found.pointee.type == AVMEDIA_TYPE_VIDEO
        else {
            throw RostrumError(
                .invalidOption,
                "This FFmpeg has no video encoder for '\(options.codec ?? usual)'; choose h264, hevc, vp9, av1, prores or "
                    + "a name from 'ffmpeg -encoders'.")
        }
        (encoder, self.options) = (found, options)
        try checkQuality()
        if name == "libsvtav1" { Self.silenceSVT }
    }

    var name: String { String(cString: encoder.pointee.name) }
    var id: AVCodecID { encoder.pointee.id }

    /// The layouts that the encoder takes, or none when it does not say.
    var layouts: [AVPixelFormat] {
        guard let list = ff_encoder_pixel_formats(encoder) else { return [] }
        return Array((0...).lazy.map { list[$0] }.prefix { $0 != AV_PIX_FMT_NONE })
    }

    /// The layout for pictures of more than 8 bits. H.264 has one too, but phones and browsers do not play it.
    var deepLayout: AVPixelFormat? {
        id == AV_CODEC_ID_H264 ? nil : [AV_PIX_FMT_YUV420P10LE, AV_PIX_FMT_YUV422P10LE].first(where: layouts.contains)
    }

    /// Whether it aims at a quality, rather than at a bit rate.
    var hasRateFactor: Bool { Self.rateFactors[name] != nil || (options.crf != nil && has(option: "crf")) }

    /// The user's settings that mean nothing to this encoder.
    var ignoredSettings: [String] {
        let takesPreset = Self.speeds[name] != nil || has(option: "preset")
        return (options.crf != nil && !hasRateFactor ? ["crf"] : [])
            + (options.preset != nil && !takesPreset ? ["preset"] : [])
    }

    /// The options with which to open the encoder.
    func settings(size: PixelSize, threads: Int, reorders: Bool, hdr: HDRMetadata?) -> [String: String] {
        var settings: [String: String] = [:]
        settings["crf"] = (options.crf ?? Self.rateFactors[name]?.usual)?.decimal(places: 2)
        let liveSettings = options.isLive ? Self.liveSettings[name] : nil
        let chosen = options.preset ?? liveSettings.map { _ in "veryfast" }
        settings["preset"] = chosen
        if let (option, numbers) = Self.speeds[name] {
            let preset = chosen ?? "medium"
            settings[option] = Self.presets.firstIndex(of: preset).map { String(numbers[$0]) } ?? preset
        }
        // Each frame that an encoder looks ahead costs about five bytes a pixel.
        let isLarge = size.area > 4_000_000
        var threadCount = threads
        switch name {
        case "libx264" where !options.isLive:
            // Looking ahead on a thread of its own keeps one more busy, which matters unless it has every core anyway.
            let hasMachine = threads > ProcessInfo.processInfo.activeProcessorCount
            if isLarge || !hasMachine {
                settings["x264-params"] = "sync-lookahead=0"
            } else {
                // Its threads wait on one another's rows, so on few cores it takes several spares to keep each busy.
                // At 1080p each takes 24 MB.
                threadCount = max(threads, size.area > 1_500_000 ? 6 : 7)
            }
            if size.area > 1_500_000, isLarge || options.preset == nil {
                settings["rc-lookahead"] = isLarge ? "8" : "24"
            }
        case "libx265":
            var parameters = ["log-level=none", "pools=\(threads)"] + (hdr?.x265Parameters ?? [])
            if isLarge, !options.isLive { parameters.append("rc-lookahead=9") }
            if !reorders { parameters.append("bframes=0") }
            settings["x265-params"] = parameters.joined(separator: ":")
        case "libsvtav1": settings["svtav1-params"] = "lp=\(threads)" + (options.isLive ? ":pred-struct=1" : "")
        case "libvpx-vp9", "libaom-av1": settings["row-mt"] = "1"
        default: break
        }
        settings["threads"] = String(min(threadCount, 16))
        return settings.merging(liveSettings ?? [:]) { $1 }
    }

    private func has(option: String) -> Bool {
        var kind = encoder.pointee.priv_class
        return kind != nil && av_opt_find(&kind, option, nil, 0, AV_OPT_SEARCH_FAKE_OBJ) != nil
    }

    /// x264 prints when it meets a preset that it does not know, so that must be found here.
    private func checkQuality() throws {
        let most = Self.rateFactors[name]?.most ?? 255
        if let crf = options.crf, !(0...most).contains(crf) {
            throw RostrumError(
                .invalidOption,
                "The crf \(crf) is out of range for \(name); give 0 to \(Int(most)), where lower is better.")
        }
        guard let preset = options.preset, !Self.presets.contains(preset) else { return }
        let fastest = Self.speeds[name]?.numbers[0]
        if let fastest, let number = Int(preset), (0...fastest).contains(number) { return }
        guard fastest != nil || name.hasPrefix("libx26") else { return }
        let choices = Self.presets.joined(separator: ", ") + (fastest.map { " or 0 to \($0)" } ?? "")
        throw RostrumError(.invalidOption, "The encoder \(name) has no preset '\(preset)'; choose from \(choices).")
    }
}
