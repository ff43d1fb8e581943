import Rostrum

extension Picture {
    /// A picture whose red, green and blue are worked out for each pixel.
    package static func shaded(width: Int, height: Int, _ shade: (_ x: Int, _ y: Int) -> (Int, Int, Int)) -> Picture {
        var rgba = [UInt8](repeating: 255, count: 4 * width * height)
        for index in 0..<width * height {
            let (red, green, blue) = shade(index % width, index / width)
            (rgba[4 * index], rgba[4 * index + 1], rgba[4 * index + 2]) = (UInt8(red), UInt8(green), UInt8(blue))
        }
        return Picture(size: PixelSize(width: width, height: height), rgba: rgba)
    }

    /// The picture of `probe.py` in `Sources/Training`: a patterned disc, off-centre on a gradient.
    package static let trainingProbe: Picture = shaded(width: 252, height: 140) { x, y in
        let (across, down) = (x - 170, y - 60)
        let distance: Int = across * across + down * down
        if distance < 1600 { return (255 - y, x * y % 97, x % 16 * 8) }
        return (x / 4, 90 + y / 2, 200 - y)
    }

    /// A sample photo after FFmpeg's `filters`, at the given size.
    package static func samplePhoto(_ name: String, _ filters: String = "null", width: Int, height: Int) throws
        -> Picture
    {
        let pixels = try Tool.output(of: [
            "ffmpeg", "-v", "error", "-i", Samples.url("photos/" + name).path, "-vf",
            "\(filters),scale=\(width):\(height)", "-f", "rawvideo", "-pix_fmt", "rgba", "-",
        ])
        return try Picture(width: width, height: height, rgba: Array(pixels))
    }
}
