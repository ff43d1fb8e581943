extension Picture {
    /// Whether the picture is one plain colour, give or take a little noise.
    package var isBlank: Bool {
        rgba.indices.allSatisfy { abs(Int(rgba[$0]) - Int(rgba[$0 % 4])) <= 4 }
    }

    /// How much fine detail there is: the root mean square of the brightness's Laplacian, in levels of 255.
    /// It compares pictures of one size.
    package var sharpness: Double {
        guard size.width > 2, size.height > 2 else { return 0 }
        let width = size.width
        var total: Double = 0
        luma.values.withUnsafeBufferPointer { levels in
            for y in 1..<size.height - 1 {
                for index in y * width + 1..<(y + 1) * width - 1 {
                    let sides: Float = levels[index - 1] + levels[index + 1]
                    let ends: Float = levels[index - width] + levels[index + width]
                    let bend: Float = sides + ends - 4 * levels[index]
                    total += Double(bend * bend)
                }
            }
        }
        return (total / Double(size.area)).squareRoot()
    }

    /// The share of the pixels in each of 64 coarse colours.
    var palette: [Double] {
        var counts = [Double](repeating: 0, count: 64)
        for start in stride(from: 0, to: rgba.count, by: 4) {
            let (red, green, blue) = (Int(rgba[start] / 64), Int(rgba[start + 1] / 64), Int(rgba[start + 2] / 64))
            counts[16 * red + 4 * green + blue] += 1
        }
        return counts.map { $0 / Double(size.area) }
    }
}
