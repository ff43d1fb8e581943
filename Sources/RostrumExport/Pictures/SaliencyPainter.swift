import RostrumMedia

/// Shows on a photo or a frame what was found in it.
package enum SaliencyPainter {
    /// From no heat to the most: violet, red, orange and pale yellow, growing more opaque.
    private static let stops: [Bitmap.Pixel] = [
        [0.05, 0.03, 0.20, 0.35], [0.40, 0.08, 0.55, 0.45], [0.85, 0.20, 0.30, 0.55], [1.00, 0.58, 0.10, 0.62],
        [1.00, 0.97, 0.60, 0.68],
    ]

    private static let tints: [Bitmap.Pixel] = (0...255).map { (level: Int) -> Bitmap.Pixel in
        let place: Float = Float(level * (stops.count - 1)) / 256
        let below = Int(place)
        return stops[below].mixed(with: stops[below + 1], by: place - Float(below))
    }

    /// Draws the heat map and its boxes, or subdues whatever is not salient.
    package static func draw(_ saliency: Saliency, style: SaliencyStyle, on picture: inout Picture) {
        var bitmap = Bitmap(picture)
        let (map, size) = (saliency.heatMap.plane, picture.size)
        switch style.treatment {
        case .heatMap: tint(&bitmap, by: Coverage(map, size: size))
        case .blur: bitmap.blur(outside: spotlight(map, size: size))
        case .dim: bitmap.dim(outside: spotlight(map, size: size))
        case .grey: bitmap.drainColour(outside: spotlight(map, size: size))
        }
        picture = bitmap.picture()
        if style == .heatMap { draw(saliency.salientObjects, on: &picture) }
    }

    /// Draws boxes alone, each in the colour of its `id`, or else of its place in the list.
    package static func draw(_ objects: [SalientObject], on picture: inout Picture) {
        let thickness = max(2, (Double(picture.size.area).squareRoot() / 300).rounded())
        for (index, object) in objects.enumerated().reversed() {
            picture.outline(
                object.box.inPixels(of: picture.size), in: .marker(object.id ?? index), thickness: thickness)
        }
    }

    private static func tint(_ bitmap: inout Bitmap, by heat: Coverage) {
        let (tints, levels, width) = (tints, heat.levels, heat.size.width)
        for y in 0..<bitmap.size.height {
            bitmap.updateRow(y) { x, pixel in
                let tint = tints[Int(levels[y * width + x])]
                return pixel.mixed(with: tint, by: tint.w).withAlpha(pixel.w)
            }
        }
    }

    /// Attention peaks sharply, so moderate heat already counts as wholly salient.
    private static func spotlight(_ map: Plane, size: PixelSize) -> Coverage {
        let levels = map.values.map { Float(Double($0).ramp(from: 0.04, to: 0.35).smoothStep) }
        return Coverage(Plane(size: map.size, values: levels).blurred(sigma: 0.8), size: size)
    }
}
