import Foundation
import Rostrum
import RostrumMedia

extension Parser {
    static let exif = Parser(
        name: "exif", samples: { [Bytes.text("Exif\0\0") + tags(isLittle: false), tags(isLittle: true)] },
        read: { data, _ in
            let exif = Exif(data)
            _ = (exif.orientation, exif.isAdobeRGB, exif.dateTaken)
        })

    static let gifAndBMP = Parser(name: "gif-bmp", samples: { [gif] + bitmaps }, read: { data, _ in try decode(data) })

    /// Other people's codecs read these, but the markers, the chunks and the pixels pass through our C.
    static let photo = Parser(
        name: "photo",
        samples: {
            let picture = try Picture(width: 6, height: 4, rgba: (0..<96).map { UInt8($0 * 37 % 256) })
            var files = try ["jpg", "png", "webp"].map {
                [UInt8](try PhotoWriter.encode(picture, for: URL(filePath: "sample.\($0)")))
            }
            let block = Bytes.text("Exif\0\0") + tags(isLittle: false)
            files[0].insert(contentsOf: Bytes.big(0xFFE1, block.count + 2, width: 2) + block, at: 2)
            return files + [tiff]
        }, read: { data, _ in try decode(data) })

    static let heicRepair = Parser(
        name: "heic-repair", samples: { [heif(width: 2), heif(width: 4)] },
        read: { data, _ in
            guard HEIFReferences.simplified(data).count == data.count else { throw Fault("The file's length changed.") }
        })

    private static func decode(_ data: Data) throws {
        var limits = Limits()
        limits.photoPixels = 1 << 16
        let photo = try Photo(.data(data), limits: limits)
        guard try photo.raster().picture().size == photo.info.size else { throw Fault("The size is not as stated.") }
    }

    /// A TIFF header and its directories. An entry is a tag, a type, a count, and a value or its offset.
    private static func directories(_ directories: [[[Int]]], isLittle: Bool) -> [UInt8] {
        func number(_ value: Int, _ width: Int) -> [UInt8] {
            isLittle ? Bytes.little(value, width: width) : Bytes.big(value, width: width)
        }
        let short = 3
        return Bytes.joined(Bytes.text(isLittle ? "II" : "MM"), number(42, 2), number(8, 4))
            + directories.flatMap { entries in
                let body = entries.flatMap { entry in
                    let value = entry[1] == short ? number(entry[3], 2) + [0, 0] : number(entry[3], 4)
                    return Bytes.joined(number(entry[0], 2), number(entry[1], 2), number(entry[2], 4), value)
                }
                return Bytes.joined(number(entries.count, 2), body, number(0, 4))
            }
    }

    /// An orientation, a time with its zone and fraction, and the mark of Adobe RGB.
    private static func tags(isLittle: Bool) -> [UInt8] {
        let main = [[0x0112, 3, 1, 6], [0x8769, 4, 1, 38]]
        let taken = [[0x9003, 2, 20, 110], [0x9011, 2, 7, 130], [0x9291, 2, 6, 137], [0xA005, 4, 1, 92]]
        return directories([main, taken, [[1, 2, 5, 143]]], isLittle: isLittle)
            + Bytes.text(["2024:02:29 23:59:58", "-03:30", "12345", "R03", ""].joined(separator: "\0") + "\0")
    }

    private static var tiff: [UInt8] {
        let shorts = [
            (256, 4), (257, 2), (258, 8), (259, 1), (262, 1), (273, 134), (274, 3), (277, 1), (278, 2), (279, 8),
        ]
        return directories([shorts.map { [$0, 3, 1, $1] }], isLittle: true) + (0..<8).map { 30 * $0 }
    }

    /// Two pictures, of which the second has colours of its own.
    private static var gif: [UInt8] {
        let (colours, pixels): ([UInt8], [UInt8]) = ([0, 0, 0, 255, 255, 255], [2, 2, 0x44, 1, 0])
        let control: [UInt8] = [0x21, 0xF9, 4, 1, 10, 0, 0, 0]
        let place = Bytes.text(",") + Bytes.little(0, 0, 1, 1, width: 2)
        return Bytes.joined(
            Bytes.text("GIF89a"), Bytes.little(1, 1, width: 2), [0x80, 0, 0], colours, control, place, [0], pixels,
            control, place, [0x80], colours, pixels, Bytes.text(";"))
    }

    /// The oldest header, rows from the top down, and a palette with runs.
    private static var bitmaps: [[UInt8]] {
        func file(header: [UInt8], pixels: [UInt8]) -> [UInt8] {
            let start = 14 + header.count
            return Bytes.joined(Bytes.text("BM"), Bytes.little(start + pixels.count, 0, start), header, pixels)
        }
        func header(height: Int, depth: Int, coding: Int, colours: Int) -> [UInt8] {
            Bytes.joined(
                Bytes.little(40, 2, height), Bytes.little(1, depth, width: 2),
                Bytes.little(coding, 0, 0, 0, colours, 0), [UInt8](repeating: 200, count: 4 * colours))
        }
        let rows: [UInt8] = (0..<16).map { 15 * $0 }
        return [
            file(header: Bytes.little(12) + Bytes.little(2, 2, 1, 24, width: 2), pixels: rows),
            file(header: header(height: -2, depth: 32, coding: 0, colours: 0), pixels: rows),
            file(header: header(height: 2, depth: 8, coding: 1, colours: 2), pixels: [2, 1, 0, 0, 2, 0, 0, 1]),
        ]
    }

    /// Ties with two ends, between items whose numbers have `width` bytes.
    private static func heif(width: Int) -> [UInt8] {
        let version = Bytes.big(width == 2 ? 0 : 1 << 24)
        let ties = ["cdsc", "auxl", "dimg"].flatMap {
            Bytes.box($0, Bytes.big(5, width: width), [0, 2], Bytes.big(2, 1, width: width))
        }
        let meta = Bytes.box(
            "meta", Bytes.big(0), Bytes.box("hdlr", Bytes.big(0, 0), Bytes.text("pict\0")),
            Bytes.box("pitm", version, Bytes.big(1, width: width)), Bytes.box("iref", version, ties),
            Bytes.big(1), Bytes.text("iloc"), Bytes.big(20, width: 8), Bytes.big(0))
        return Bytes.joined(Bytes.box("ftyp", Bytes.text("heic\0\0\0\0mif1")), meta, Bytes.box("mdat", [1, 2, 3]))
    }
}
