import CFFmpeg
import CMedia
import Foundation

/// What a video's picture is when it is more than one flat view in plain colours.
enum Projection {
    /// Where the left eye's picture lies in a stereo 3D frame, or `nil` for a frame with one view.
    ///
    /// - Throws: A `RostrumError` for a video that no flat window could show rightly.
    static func leftEye(of stream: MediaStream, firstFrame frame: OwnedFrame, in url: URL) throws -> FractionRect? {
        try checkColours(of: stream, firstFrame: frame, in: url)
        let sphere = ff_stream_side_data(stream, AV_PKT_DATA_SPHERICAL, 4)
        let isBent = sphere.map { $0.loadUnaligned(as: Int32.self) != rectilinear } ?? false
        if isBent || unstitched.contains(url.pathExtension.lowercased()) {
            throw RostrumError.reading(
                url, cause: "it is 360° or 180° video, whose picture is bent until a direction is chosen",
                remedy: "export a flat view from the camera's app or with FFmpeg's v360 filter, and use that")
        }
        // An `AVStereo3D` starts with its type and its flags in every version.
        let record =
            ff_stream_side_data(stream, AV_PKT_DATA_STEREO3D, 8) ?? frame.sideData(AV_FRAME_DATA_STEREO3D, size: 8)
        guard let record else { return nil }
        let isSwapped = record.loadUnaligned(fromByteOffset: 4, as: Int32.self) & AV_STEREO3D_FLAG_INVERT != 0
        switch record.loadUnaligned(as: AVStereo3DType.self) {
        case AV_STEREO3D_SIDEBYSIDE, AV_STEREO3D_SIDEBYSIDE_QUINCUNX:
            return FractionRect(x: isSwapped ? 0.5 : 0, y: 0, width: 0.5, height: 1)
        case AV_STEREO3D_TOPBOTTOM: return FractionRect(x: 0, y: isSwapped ? 0.5 : 0, width: 1, height: 0.5)
        case AV_STEREO3D_FRAMESEQUENCE, AV_STEREO3D_CHECKERBOARD, AV_STEREO3D_LINES, AV_STEREO3D_COLUMNS:
            throw RostrumError.reading(
                url, cause: "it is stereo 3D with the two eyes interleaved",
                remedy: "take one eye with FFmpeg's stereo3d filter first")
        default: return nil
        }
    }

    /// `AV_SPHERICAL_RECTILINEAR`, which marks a phone's flat spatial video and has a name only from FFmpeg 7.1.
    private static let rectilinear: Int32 = 4

    /// The extensions of what GoPro's, Insta360's and DJI's 360° cameras record, which has no standard mark.
    private static let unstitched: Set<String> = ["360", "insv", "osv"]

    private static func checkColours(of stream: MediaStream, firstFrame frame: OwnedFrame, in url: URL) throws {
        var lacksBase =
            frame.sideData(AV_FRAME_DATA_DOVI_RPU_BUFFER, size: 1) != nil && frame.color_trc == AVCOL_TRC_UNSPECIFIED
            && frame.color_range == AVCOL_RANGE_JPEG
        if let record = ff_stream_side_data(stream, AV_PKT_DATA_DOVI_CONF, 8) {
            let (profile, compatibility) = (
                record.load(fromByteOffset: 2, as: UInt8.self), record.load(fromByteOffset: 7, as: UInt8.self)
            )
            lacksBase = profile == 5 || (profile >= 10 && compatibility == 0)
        }
        guard lacksBase else { return }
        throw RostrumError.reading(
            url, cause: "it is Dolby Vision with no HDR10 or HLG picture beneath, as in profile 5",
            remedy: "use an HDR10 or SDR copy, or make one with FFmpeg's libplacebo filter")
    }
}
