import CLittleCMS
import Foundation

/// Owns a Little CMS profile.
final class ColourProfile {
    /// The samples that a profile describes.
    enum Model {
        case grey, rgb, cmyk

        fileprivate var signature: cmsColorSpaceSignature {
            switch self {
            case .grey: cmsSigGrayData
            case .rgb: cmsSigRgbData
            case .cmyk: cmsSigCmykData
            }
        }

        /// Little CMS's code for four samples a pixel. Its macros for these do not reach Swift.
        fileprivate func layout(isDeep: Bool) -> UInt32 {
            let (space, channels): (Int32, Int32) =
                self == .grey ? (PT_GRAY, 1) : self == .rgb ? (PT_RGB, 3) : (PT_CMYK, 4)
            let fields: [Int32] = [space << 16, (4 - channels) << 7, channels << 3, isDeep ? 2 : 1]
            return UInt32(fields.reduce(0, |))
        }
    }

    private let handle: cmsHPROFILE
    private let model: Model

    /// Opens an ICC profile, or sRGB for `nil`. Fails if it is damaged or describes other samples.
    init?(_ data: Data?, model: Model) {
        let opened =
            data.map { $0.withUnsafeBytes { cmsOpenProfileFromMem($0.baseAddress, UInt32(clamping: $0.count)) } }
            ?? cmsCreate_sRGBProfile()
        guard let opened else { return nil }
        (handle, self.model) = (opened, model)
        guard cmsGetColorSpace(opened) == model.signature else { return nil }
    }

    deinit { cmsCloseProfile(handle) }

    /// Converts pixels in place to an RGB profile, leaving the fourth sample alone. Returns whether it could.
    func convert(_ bitmap: inout Bitmap, to target: ColourProfile?) -> Bool {
        guard let target,
            let transform = cmsCreateTransform(
                handle, model.layout(isDeep: bitmap.isDeep), target.handle, Model.rgb.layout(isDeep: bitmap.isDeep),
                UInt32(INTENT_RELATIVE_COLORIMETRIC), UInt32(cmsFLAGS_BLACKPOINTCOMPENSATION))
        else { return false }
        defer {
            cmsDeleteTransform(transform)
            withExtendedLifetime((self, target)) {}
        }
        let (size, rowLength) = (bitmap.size, bitmap.size.width * bitmap.bytesPerPixel)
        bitmap.withSamples(UInt8.self) { bytes in
            for y in 0..<size.height {
                let row = bytes.baseAddress?.advanced(by: y * rowLength)
                cmsDoTransform(transform, row, row, UInt32(size.width))
            }
        }
        return true
    }
}

extension Bitmap {
    /// The pixels as 8-bit sRGB.
    package consuming func picture() -> Picture {
        convertToSRGB()
        return Picture(size: size, rgba: narrowed.bytes)
    }

    /// Converts the colours to sRGB. A profile that cannot be applied is dropped, as viewers drop it.
    package mutating func convertToSRGB() {
        guard let profile else { return }
        _ = ColourProfile(profile, model: isGrey ? .grey : .rgb)?.convert(&self, to: ColourProfile(nil, model: .rgb))
        self.profile = nil
    }

    /// Converts sRGB colours to those of an RGB profile, and returns whether that profile can be converted to.
    package mutating func convertFromSRGB(to profile: Data) -> Bool {
        guard ColourProfile(nil, model: .rgb)?.convert(&self, to: ColourProfile(profile, model: .rgb)) == true else {
            return false
        }
        self.profile = profile
        return true
    }

    /// Turns four inks into opaque sRGB.
    mutating func convertFromCMYK() {
        let inks = profile.flatMap { ColourProfile($0, model: .cmyk) }
        let isConverted = inks?.convert(&self, to: ColourProfile(nil, model: .rgb)) == true
        for y in 0..<size.height {
            updateRow(y) { _, pixel in
                var colour: Pixel = isConverted ? pixel : (1 - pixel) * (1 - pixel.w)
                colour.w = 1
                return colour
            }
        }
        profile = nil
    }
}
