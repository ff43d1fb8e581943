extension Surface {
    /// The size at which a frame is measured: enough to see small subtitles.
    package static func measuringSize(for size: PixelSize) -> PixelSize {
        size.area > 640 * 360 ? size.scaled(toArea: 640 * 360) : size
    }

    /// Brightness up to this is black.
    private static let black: Float = 14

    /// Measures a frame.
    package init(_ picture: Picture) {
        self.init()
        let luma = picture.luma
        let (width, height) = (luma.size.width, luma.size.height)
        guard width > 8, height > 8 else { return }
        var (columns, rows) = (Tally(count: width), Tally(count: height))
        var (flat, darkest, brightest) = (0, Float(255), Float(0))
        luma.values.withUnsafeBufferPointer { values in
            for y in 0..<height {
                for x in 0..<width {
                    let index = y * width + x
                    let value = values[index]
                    let across = abs(value - values[x < 2 ? index + 2 : index - 2])
                    let down = abs(value - values[y < 2 ? index + 2 * width : index - 2 * width])
                    let (isLit, isSharp) = (value > Self.black ? 1 : 0, max(across, down) > 40 ? 1 : 0)
                    columns.lit[x] &+= isLit
                    rows.lit[y] &+= isLit
                    columns.sharp[x] &+= isSharp
                    rows.sharp[y] &+= isSharp
                    flat &+= max(across, down) < 1.5 ? 1 : 0
                    (darkest, brightest) = (min(darkest, value), max(brightest, value))
                }
            }
        }
        visibility = Double(brightest - darkest).ramp(from: 12, to: 60)
        flatness = Double(flat) / Double(luma.size.area)
        // A logo or a subtitle in a bar lights only a small part of it.
        let across = Self.extent(of: columns.lit, above: height / 25)
        let down = Self.extent(of: rows.lit, above: width / 5)
        lit = Self.box(across, down, in: luma.size) ?? .whole
        if let across, let down {
            hasSideEdges = Self.endsSharply(columns.lit, at: across, length: down.count)
            hasTopAndBottomEdges = Self.endsSharply(rows.lit, at: down, length: across.count)
        }
        ink = Self.box(Self.extent(of: columns.sharp, above: 1), Self.extent(of: rows.sharp, above: 1), in: luma.size)
        text = TextLines.find(in: luma)
        ground = Self.ground(of: picture)
    }

    private static func ground(of picture: Picture) -> Colour? {
        let (width, height) = (picture.size.width, picture.size.height)
        var rim: [Int] = []
        for x in stride(from: 0, to: width, by: 4) { rim += [x, (height - 1) * width + x] }
        for start in stride(from: 0, to: height * width, by: 4 * width) { rim += [start, start + width - 1] }
        let channels: [[Double]] = (0..<3).map { (channel: Int) in rim.map { Double(picture.rgba[4 * $0 + channel]) } }
        guard channels.allSatisfy({ $0.quantile(0.95) - $0.quantile(0.05) < 8 }) else { return nil }
        return Colour(red: UInt8(channels[0].median), green: UInt8(channels[1].median), blue: UInt8(channels[2].median))
    }

    /// For each row or column, how many of its pixels are not black, and how many lie on a sharp edge.
    private struct Tally {
        var lit: [Int]
        var sharp: [Int]

        init(count: Int) {
            (lit, sharp) = ([Int](repeating: 0, count: count), [Int](repeating: 0, count: count))
        }
    }

    private static func extent(of counts: [Int], above least: Int) -> Range<Int>? {
        guard let first = counts.firstIndex(where: { $0 > least }), let last = counts.lastIndex(where: { $0 > least })
        else { return nil }
        return first..<last + 1
    }

    private static func box(_ across: Range<Int>?, _ down: Range<Int>?, in size: PixelSize) -> FractionRect? {
        guard let across, let down else { return nil }
        return PixelRect(
            x: Double(across.lowerBound), y: Double(down.lowerBound), width: Double(across.count),
            height: Double(down.count)
        ).inFractions(of: size)
    }

    /// Whether most of a line is lit just inside both ends of `extent`. The edge of a dark scene is ragged instead.
    private static func endsSharply(_ counts: [Int], at extent: Range<Int>, length: Int) -> Bool {
        extent.count > 8 && 2 * min(counts[extent.lowerBound + 2], counts[extent.upperBound - 3]) > length
    }
}
