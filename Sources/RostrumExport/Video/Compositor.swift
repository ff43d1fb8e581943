import RostrumMedia

/// Draws one frame of the output from the source pictures that it shows.
struct Compositor {
    /// One clip's part in the frame.
    struct Layer: Sendable {
        let picture: Raster
        fileprivate let rects: [PixelRect]
        fileprivate var (opacity, brightness): (Double, Double) = (1, 1)
        fileprivate let places: [PixelRect]
        fileprivate let sourceSize: PixelSize
        fileprivate let background: Track.Background

        init(_ picture: Raster, as look: Timeline.Layer, of placement: Timeline.Placement) {
            (self.picture, rects, sourceSize) = (picture, look.rects, placement.source.size)
            (opacity, brightness) = (look.opacity, look.brightness)
            (places, background) = (placement.clip.windows.map(\.place), placement.clip.background)
        }

        init(_ picture: Raster, of size: PixelSize, showing live: FrameWindows) {
            (self.picture, sourceSize, background) = (picture, size, live.background)
            (rects, places) = (live.windows.map(\.rect), live.windows.map(\.place))
        }
    }

    let size: PixelSize
    let format: RasterFormat

    /// - Parameter layers: From the bottom up.
    func draw(_ layers: [Layer]) throws -> Raster {
        guard let bottom = layers.first else { return try Raster(.black, size: size, format: format) }
        var (result, brightness) = (try draw(bottom), bottom.brightness)
        for layer in layers.dropFirst() {
            let opacity = layer.opacity
            result = try result.mixed(
                by: brightness * (1 - opacity), with: draw(layer), by: layer.brightness * opacity)
            brightness = 1
        }
        return brightness < 1 ? try result.mixed(by: brightness) : result
    }

    /// One layer by itself, with no fade.
    func draw(_ layer: Layer) throws -> Raster {
        var panes: [(place: PixelRect, picture: Raster)] = []
        for (window, exact) in zip(layer.rects, layer.places) {
            let place = onEvenPixels(exact)
            guard place.area > 0 else { continue }
            // The window is moved as its place was, so that the picture stays where the track puts it.
            let region = FractionRect(
                x: (place.x - exact.x) / exact.width, y: (place.y - exact.y) / exact.height,
                width: place.width / exact.width, height: place.height / exact.height
            ).placed(in: window.inFractions(of: layer.sourceSize))
            let paneSize = PixelSize(width: Int(place.width), height: Int(place.height))
            panes.append((place, try layer.picture.drawn(region, size: paneSize, format: format)))
        }
        if let top = panes.last, top.place == size.bounds { return top.picture }
        var canvas = try background(of: layer, under: panes.map(\.place))
        for pane in panes { canvas.paste(pane.picture, onto: pane.place) }
        return canvas
    }

    private func background(of layer: Layer, under places: [PixelRect]) throws -> Raster {
        let isHidden = size.bounds.area(outside: places) == 0
        guard layer.background == .blur, !isHidden, let window = layer.rects.first else {
            return try Raster(layer.background.colour ?? .black, size: size, format: format)
        }
        return try BlurredBackground.draw(
            window, of: layer.picture, sourceSize: layer.sourceSize, size: size, format: format)
    }

    /// Chroma comes in pairs of pixels, so an edge between the two of a pair would bleed.
    private func onEvenPixels(_ place: PixelRect) -> PixelRect {
        func even(_ edge: Double) -> Double { 2 * (edge / 2).rounded() }
        return PixelRect(minX: even(place.x), minY: even(place.y), maxX: even(place.maxX), maxY: even(place.maxY))
            .intersection(size.bounds)
    }
}
