import Foundation

/// The few EXIF tags that matter here. Whatever is missing or damaged is `nil`.
package struct Exif {
    private enum Tag: Int {
        case interoperabilityIndex = 0x0001
        case orientation = 0x0112
        case exifDirectory = 0x8769
        case timeTaken = 0x9003
        case timeStored = 0x9004
        case zoneTaken = 0x9011
        case subsecondsTaken = 0x9291
        case interoperabilityDirectory = 0xA005
    }

    private let tiff: Data
    private let isLittleEndian: Bool

    /// Reads an EXIF block, or a whole TIFF file.
    package init(_ data: Data) {
        tiff = data.starts(with: "Exif\0".utf8) ? data.dropFirst(6) : data
        isLittleEndian = tiff.starts(with: "II".utf8)
    }

    package var orientation: Int? { number(.orientation, in: mainDirectory) }

    /// Cameras set to Adobe RGB say so here, and embed no profile.
    package var isAdobeRGB: Bool {
        text(.interoperabilityIndex, in: number(.interoperabilityDirectory, in: exifDirectory)) == "R03"
    }

    /// When the shutter was pressed. A time with no zone is read as UTC.
    package var dateTaken: Date? {
        let fields = Self.numbers(in: text(.timeTaken, in: exifDirectory) ?? text(.timeStored, in: exifDirectory))
        guard fields.count >= 6, fields.allSatisfy({ $0 < 10000 }), fields[0] > 0, (1...12).contains(fields[1]) else {
            return nil
        }
        var time = tm()
        (time.tm_year, time.tm_mon, time.tm_mday) = (fields[0] - 1900, fields[1] - 1, fields[2])
        (time.tm_hour, time.tm_min, time.tm_sec) = (fields[3], fields[4], fields[5])
        let digits = text(.subsecondsTaken, in: exifDirectory)?.prefix(while: \.isNumber) ?? ""
        let fraction: Double = Double("0.\(digits)") ?? 0
        return Date(timeIntervalSince1970: Double(timegm(&time)) + fraction - (secondsAheadOfUTC ?? 0))
    }

    /// The zone of the time taken.
    var secondsAheadOfUTC: Double? {
        let zone = text(.zoneTaken, in: exifDirectory) ?? ""
        let fields = Self.numbers(in: zone).map(Double.init)
        guard fields.count == 2 else { return nil }
        let seconds: Double = 3600 * fields[0] + 60 * fields[1]
        return zone.hasPrefix("-") ? -seconds : seconds
    }

    private var mainDirectory: Int? { integer(at: 4, size: 4) }
    private var exifDirectory: Int? { number(.exifDirectory, in: mainDirectory) }

    private static func numbers(in text: String?) -> [Int32] {
        (text ?? "").split { !$0.isNumber }.compactMap { Int32($0) }
    }

    /// Where a tag's 12 bytes start: its number, type, count, and value or the value's offset.
    private func entry(_ tag: Tag, in directory: Int?) -> Int? {
        guard let directory, let count = integer(at: directory, size: 2) else { return nil }
        return stride(from: directory + 2, to: directory + 2 + 12 * count, by: 12).first {
            integer(at: $0, size: 2) == tag.rawValue
        }
    }

    private func number(_ tag: Tag, in directory: Int?) -> Int? {
        let shortType = 3
        return entry(tag, in: directory).flatMap {
            integer(at: $0 + 8, size: integer(at: $0 + 2, size: 2) == shortType ? 2 : 4)
        }
    }

    private func text(_ tag: Tag, in directory: Int?) -> String? {
        guard let entry = entry(tag, in: directory), let count = integer(at: entry + 4, size: 4),
            let start = count <= 4 ? entry + 8 : integer(at: entry + 8, size: 4)
        else { return nil }
        return String(decoding: tiff.dropFirst(start).prefix(min(count, 32)).prefix { $0 != 0 }, as: UTF8.self)
    }

    private func integer(at offset: Int, size: Int) -> Int? {
        guard offset + size <= tiff.count else { return nil }
        let bytes = [UInt8](tiff.dropFirst(offset).prefix(size))
        return (isLittleEndian ? bytes.reversed() : bytes).reduce(0) { $0 << 8 | Int($1) }
    }
}
