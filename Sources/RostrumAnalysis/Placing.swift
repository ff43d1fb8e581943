// What was found in a region of interest, in the coordinates of the whole picture.

extension Face {
    package func placed(in region: FractionRect) -> Face {
        var face = self
        face.box = box.placed(in: region)
        face.landmarks = landmarks.map { marks in
            FaceLandmarks(
                allPoints: marks.allPoints.map {
                    FaceLandmarks.Point(
                        x: region.x + $0.x * region.width, y: region.y + $0.y * region.height,
                        confidence: $0.confidence)
                })
        }
        return face
    }
}

extension Subject.State {
    package func placed(in region: FractionRect) -> Subject.State {
        Subject.State(
            id: id, kind: kind, role: role, box: box.placed(in: region), confidence: confidence,
            face: face?.placed(in: region), measures: measures)
    }
}

extension TrackedBox {
    package func placed(in region: FractionRect) -> TrackedBox {
        TrackedBox(frame: frame, time: time, box: box.placed(in: region), confidence: confidence, isVisible: isVisible)
    }
}

extension Saliency {
    /// The heat map keeps its peak, and is 0 outside the region.
    package func placed(in region: FractionRect) -> Saliency {
        guard region != .whole else { return self }
        let cells = region.inPixels(of: HeatMap.size)
        let size = PixelSize(width: max(1, Int(cells.width.rounded())), height: max(1, Int(cells.height.rounded())))
        let shrunk = heatMap.plane.resized(to: size).values
        let gain = (heatMap.values.max() ?? 0) / max(shrunk.max() ?? 0, .leastNormalMagnitude)
        let values = shrunk.map { $0 * gain }.pasted(size: size, at: region, in: HeatMap.size)
        return Saliency(
            heatMap: HeatMap(Plane(size: HeatMap.size, values: values)),
            salientObjects: salientObjects.map {
                SalientObject(box: $0.box.placed(in: region), confidence: $0.confidence, id: $0.id)
            }, revision: revision)
    }
}

extension SaliencyFrame {
    package func placed(in region: FractionRect) -> SaliencyFrame {
        SaliencyFrame(frame: frame, time: time, shot: shot, saliency: saliency.placed(in: region))
    }
}

extension SubjectMask {
    /// Everything outside the region is background.
    package func placed(in region: FractionRect, of whole: PixelSize) -> SubjectMask {
        guard region != .whole else { return self }
        return SubjectMask(
            size: whole, alpha: alpha.pasted(size: size, at: region, in: whole),
            instances: instances.pasted(size: size, at: region, in: whole), bounds: bounds.map { $0.placed(in: region) }
        )
    }
}

extension Array where Element: Numeric {
    /// These rows of `size`, laid at the corner of `region` in a grid of zeros.
    fileprivate func pasted(size: PixelSize, at region: FractionRect, in whole: PixelSize) -> [Element] {
        let corner = region.inPixels(of: whole)
        let left = Swift.min(Int(corner.x.rounded()), whole.width - size.width)
        let top = Swift.min(Int(corner.y.rounded()), whole.height - size.height)
        var grid = [Element](repeating: 0, count: whole.area)
        for y in 0..<size.height {
            let start = (top + y) * whole.width + left
            grid.replaceSubrange(start..<start + size.width, with: self[y * size.width..<(y + 1) * size.width])
        }
        return grid
    }
}
