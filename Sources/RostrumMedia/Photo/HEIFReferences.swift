import Foundation

/// Makes a HEIF file from a recent iPhone readable to libheif before 1.18.
///
/// Such a file ties its EXIF and its gain map both to the photo and to an HDR form of it, and those versions refuse a
/// tie with more than one end.
package enum HEIFReferences {
    private struct Box {
        let type: String
        /// The whole box, and what follows its header.
        let whole, body: Data
    }

    /// The file with each such tie led to one picture alone. Nothing outside the `meta` box moves.
    package static func simplified(_ file: Data) -> Data {
        guard let meta = boxes(in: file).first(where: { $0.type == "meta" }) else { return file }
        let children = boxes(in: meta.body.dropFirst(4))
        func child(_ type: String) -> Box? { children.first { $0.type == type } }
        guard let handler = child("hdlr"), let references = child("iref"), let primary = child("pitm") else {
            return file
        }
        let shortened = shorten(references, primary: number(primary.body.dropFirst(4)))
        let saved = references.whole.count - shortened.count
        guard saved > 0 else { return file }
        // The handler ends in a name that nothing reads, so it can take up the slack.
        let rewritten = children.map { box in
            switch box.whole.startIndex {
            case handler.whole.startIndex:
                pack(box.type, box.body + Data(count: saved + box.whole.count - box.body.count - 8))
            case references.whole.startIndex: shortened
            default: box.whole
            }
        }.joined()
        let start = meta.body.startIndex + 4
        return file[..<start] + Data(rewritten) + file[(start + rewritten.count)...]
    }

    private static func shorten(_ references: Box, primary: Int) -> Data {
        let width = references.body.first == 0 ? 2 : 4
        var body = Data(references.body.prefix(4))
        for tie in boxes(in: references.body.dropFirst(4)) {
            let list = tie.body.dropFirst(width + 2)
            guard ["auxl", "cdsc", "thmb"].contains(tie.type), list.count >= 2 * width else {
                body += tie.whole
                continue
            }
            let ends = (0..<list.count / width).map { list.dropFirst($0 * width).prefix(width) }
            let kept = ends.first { number($0) == primary } ?? ends[0]
            body += pack(tie.type, tie.body.prefix(width) + [0, 1] + kept)
        }
        return pack(references.type, body)
    }

    /// The boxes that lie whole at the start of `data`.
    private static func boxes(in data: Data) -> [Box] {
        var (boxes, rest): ([Box], Data) = ([], data)
        while rest.count >= 8, boxes.count < 100_000 {
            let isLong = number(rest.prefix(4)) == 1
            let (header, size) = isLong ? (16, number(rest.dropFirst(8).prefix(8))) : (8, number(rest.prefix(4)))
            guard size >= header, size <= rest.count else { break }
            let type = String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self)
            boxes.append(Box(type: type, whole: rest.prefix(size), body: rest.prefix(size).dropFirst(header)))
            rest = rest.dropFirst(size)
        }
        return boxes
    }

    private static func pack(_ type: String, _ body: Data) -> Data {
        withUnsafeBytes(of: UInt32(clamping: body.count + 8).bigEndian) { Data($0) } + Data(type.utf8) + body
    }

    private static func number(_ bytes: Data) -> Int { bytes.reduce(0) { $0 << 8 | Int($1) } }
}
