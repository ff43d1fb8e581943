import CFFmpeg
import CMedia
import Foundation

/// Leads HDR and wide-gamut video to sRGB, and back. Light is 1 at BT.2408's reference white.
enum ToneMapping {
    typealias Borrower = (UnsafePointer<ToneMap>?) -> Void

    /// Whether the levels of `colour` mean other than sRGB's do.
    static func isNeeded(for colour: ColourTags) -> Bool { colour.isHDR || gamuts[colour.primaries.rawValue] != nil }

    /// Lends `body` the way from `colour` to sRGB, or `nil` when its levels serve as they are.
    ///
    /// - Parameter peak: The nits that become white in PQ, when the file states them. HLG has no light of its own.
    static func withMap(from colour: ColourTags, peak: Double?, _ body: Borrower) {
        guard isNeeded(for: colour) else { return body(nil) }
        let isHLG = colour.transfer == AVCOL_TRC_ARIB_STD_B67
        lend(
            lights: isHLG ? hlgLights : colour.isHDR ? pqLights : srgbLights, gains: isHLG ? hlgGains : evenGains,
            levels: srgbLevels, gamut: gamuts[colour.primaries.rawValue]?.narrowing ?? sameGamut,
            peak: colour.isHDR ? ((isHLG ? nil : peak) ?? 1000) / referenceNits : 1, to: body)
    }

    /// Lends `body` the way from sRGB to `colour`, or `nil` when its levels serve as they are. White becomes the
    /// reference white.
    static func withMap(to colour: ColourTags, _ body: Borrower) {
        guard isNeeded(for: colour) else { return body(nil) }
        let isHLG = colour.transfer == AVCOL_TRC_ARIB_STD_B67
        let gamut = gamuts[colour.primaries.rawValue]?.widening ?? sameGamut
        lend(
            lights: srgbLights, gains: isHLG ? hlgLosses : evenGains,
            levels: isHLG ? hlgLevels : colour.isHDR ? pqLevels : wideLevels, gamut: gamut.map { $0 / headroom },
            peak: 1, to: body)
    }

    /// The red, green and blue signals, from 0 to 255, that show an sRGB colour in video with these tags.
    static func signals(of plain: Colour, in colour: ColourTags) -> SIMD3<Double> {
        var rgb = [plain.red, plain.green, plain.blue].map { Float($0) }
        withMap(to: colour) { tone in
            guard let tone else { return }
            rgb = rgb.map { $0 / 255 }
            pixels_map_tone(tone, &rgb)
        }
        return SIMD3(rgb.map { Double($0) })
    }

    private static func lend(
        lights: [Float], gains: [Float], levels: [Float], gamut: Matrix, peak: Double, to body: Borrower
    ) {
        lights.withUnsafeBufferPointer { light in
            gains.withUnsafeBufferPointer { gain in
                levels.withUnsafeBufferPointer { level in
                    guard let light = light.baseAddress, let gain = gain.baseAddress, let level = level.baseAddress
                    else { return }
                    var map = ToneMap(
                        light: light, gain: gain, level: level,
                        gamut: ColourMatrix(SIMD4(gamut[0], 0), SIMD4(gamut[1], 0), SIMD4(gamut[2], 0)), knee: 0.5,
                        peak: Float(peak))
                    body(&map)
                }
            }
        }
    }

    private static let referenceNits: Double = 203
    /// The most light that sRGB needs in one channel. HLG's pure blue has more than white has.
    private static let headroom: Double = 2

    private typealias Matrix = [SIMD3<Double>]
    private static let sameGamut: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    /// From linear light in other primaries to BT.709's, and back.
    private static let gamuts: [UInt32: (narrowing: Matrix, widening: Matrix)] = [
        AVCOL_PRI_BT2020.rawValue: (
            [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
            [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]]
        ),
        AVCOL_PRI_SMPTE432.rawValue: (
            [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
            [[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]
        ),
    ]

    private static let srgbLights: [Float] = table(srgbLight)
    private static let srgbLevels: [Float] = table { root in
        let light: Double = root * root
        let curved: Double = 1.055 * pow(light, 1 / 2.4) - 0.055
        return 255 * (light < 0.0031308 ? 12.92 * light : curved)
    }
    private static let pqLights: [Float] = table { signal in
        let power: Double = pow(signal, 1 / 78.84375)
        let ratio: Double = max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power)
        return pow(ratio, 1 / 0.1593017578125) * 10000 / referenceNits
    }
    private static let hlgLights: [Float] = table(hlgLight)
    /// HLG holds the scene's light, which a display of 1000 nits shows with a gamma of 1.2.
    private static let hlgGains: [Float] = table { pow($0 * $0 * hlgLight(1), 0.2) }
    /// Undoes ``hlgGains``, by the root of the displayed luminance.
    private static let hlgLosses: [Float] = table { pow(max($0 * $0, 1e-6), -0.2 / 1.2) }
    private static let evenGains: [Float] = table { _ in 1 }
    private static let pqLevels: [Float] = levels(giving: pqLights)
    private static let hlgLevels: [Float] = levels(giving: hlgLights)
    private static let wideLevels: [Float] = levels(giving: srgbLights)

    /// The signal, from 0 to 255, that gives each light up to ``headroom``, by the root of its share of that.
    private static func levels(giving lights: [Float]) -> [Float] {
        table { root in
            let wanted = Float(headroom * root * root)
            return 255 * min(1, Double(lights.firstSortedIndex { $0 >= wanted }) / Double(lights.count - 1))
        }
    }

    private static func srgbLight(_ signal: Double) -> Double {
        signal < 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4)
    }

    private static func hlgLight(_ signal: Double) -> Double {
        let bright: Double = exp((signal - 0.55991073) / 0.17883277) + 0.28466892
        let scene: Double = signal <= 0.5 ? signal * signal / 3 : bright / 12
        return scene / 0.26496256
    }

    private static func table(_ curve: (Double) -> Double) -> [Float] {
        (0..<Int(light_table_size)).map { Float(curve(Double($0) / Double(light_table_size - 1))) }
    }
}
