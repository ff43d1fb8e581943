import CLittleCMS
import CPhoto
import Foundation

/// Colours that a file describes by numbers instead of an ICC profile.
struct StatedColours {
    /// The x and y of red, green, blue and white.
    private var primaries: [Double] = Self.sRGBPrimaries
    /// From a stored value to light, both from 0 to 1, or `nil` for the curve of sRGB.
    private var curve: (@Sendable (Double) -> Double)?

    private static let sRGBPrimaries: [Double] = [0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290]

    /// By their code in ITU-T H.273: BT.601's two sets, BT.2020, DCI-P3 and Display P3.
    private static let codedPrimaries: [Int32: [Double]] = [
        5: [0.64, 0.33, 0.29, 0.60, 0.15, 0.06, 0.3127, 0.3290],
        6: [0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.3290],
        9: [0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.3290],
        11: [0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351],
        12: [0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.3290],
    ]

    static let adobeRGB: StatedColours = StatedColours(
        primaries: [0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.3290], curve: { pow($0, 563.0 / 256.0) })

    /// An ICC profile that says the same, or `nil` when that is sRGB.
    func profile(isGrey: Bool) -> Data? {
        let hasOwnPrimaries = zip(primaries, Self.sRGBPrimaries).contains { abs($0 - $1) > 0.005 }
        guard curve != nil || hasOwnPrimaries else { return nil }
        let light = curve ?? Self.sRGB
        let table = (0..<1024).map { UInt16(light(Double($0) / 1023).clamped(to: 0...1) * 65535 + 0.5) }
        guard let tone = cmsBuildTabulatedToneCurve16(nil, UInt32(table.count), table) else { return nil }
        defer { cmsFreeToneCurve(tone) }
        let points = (0..<4).map { cmsCIExyY(x: primaries[2 * $0], y: primaries[2 * $0 + 1], Y: 1) }
        let corners = cmsCIExyYTRIPLE(Red: points[0], Green: points[1], Blue: points[2])
        let made =
            isGrey
            ? cmsCreateGrayProfile([points[3]], tone) : cmsCreateRGBProfile([points[3]], [corners], [tone, tone, tone])
        guard let made else { return nil }
        defer { cmsCloseProfile(made) }
        var length: UInt32 = 0
        cmsSaveProfileToMem(made, nil, &length)
        var bytes = [UInt8](repeating: 0, count: Int(length))
        guard length > 128, cmsSaveProfileToMem(made, &bytes, &length) != 0 else { return nil }
        // A fixed date of creation, so that the same input gives the same output.
        bytes.replaceSubrange(24..<36, with: [7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0])
        return Data(bytes)
    }

    private static func sRGB(_ value: Double) -> Double {
        value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
    }

    /// HDR's perceptual quantiser, with reference white at 203 nits.
    private static func perceptualQuantiser(_ value: Double) -> Double {
        let power: Double = pow(value, 1 / 78.84375)
        let ratio: Double = max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power)
        return rolledOff(pow(ratio, 1 / 0.1593017578125) * 10000 / 203)
    }

    /// HDR's hybrid log-gamma, with reference white at a signal of 0.75.
    private static func hybridLogGamma(_ value: Double) -> Double {
        let high: Double = (exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12
        let scene: Double = value <= 0.5 ? value * value / 3 : high
        return rolledOff(pow(scene / 0.265, 1.2))
    }

    /// Leaves shadows and mid-tones alone, and bends the highlights to fit below 1.
    private static func rolledOff(_ light: Double) -> Double { light < 0.5 ? light : 1 - 0.25 / light }
}

extension StatedColours {
    init(_ header: PhotoHeader) {
        let stated = withUnsafeBytes(of: header.primaries) { [Double]($0.assumingMemoryBound(to: Double.self)) }
        if stated.allSatisfy({ $0 > 0 }) { primaries = stated }
        primaries = Self.codedPrimaries[header.primaries_code] ?? primaries
        let gamma = header.gamma
        switch header.transfer {
        case 5: curve = { pow($0, 2.8) }
        case 8: curve = { $0 }
        case 16: curve = Self.perceptualQuantiser
        case 17: curve = { pow($0, 2.6) }
        case 18: curve = Self.hybridLogGamma
        // A gamma near 2.2 is how older programs say sRGB.
        default: if gamma > 0, abs(gamma - 2.2) > 0.15 { curve = { pow($0, gamma) } }
        }
        guard header.is_narrow_range else { return }
        let full = curve ?? Self.sRGB
        curve = { full((($0 * 255 - 16) / 219).clamped(to: 0...1)) }
    }
}
