import Foundation
import RostrumMedia

/// One picture that shows a whole track: the first, middle and last frame of each shot, as the source with its
/// windows drawn on and as the result.
package enum ContactSheet {
    /// A longer track shows its unsure shots first, and an even sample of the others.
    private static let mostShots: Int = 120
    /// The longer side at which sources are read, which leaves detail for a window on a small part of one.
    private static let sourceSide: Int = 1280

    private static let paper: Colour = Colour(hex: 0x16181D)
    private static let ink: Colour = Colour(hex: 0xD8DCE4)
    private static let warning: Colour = Colour(hex: 0xFFB02E)

    /// One frame of a shot, and where its source and its result go if they are shown.
    private struct Panel {
        let sourceCell: PixelRect?
        let resultCell: PixelRect?
        let placement: Timeline.Placement
        let look: Timeline.Layer
        /// The frame of the film whose text it has. It never falls from one panel to the next.
        let textFrame: Int
    }

    package static func write(_ track: Track, showing content: SheetContent, to file: OutputFile, job: Job) throws {
        let timeline = Timeline(track)
        let shots = chosenShots(of: timeline.placements)
        if shots.count < timeline.placements.count {
            job.note(
                "'\(file.url.displayPath)' shows \(shots.count) of the \(timeline.placements.count) shots; the review page shows them all."
            )
        }
        let (source, result) = (timeline.placements.map(\.source.size.aspect).median, track.size.aspect)
        let aspects: [Double] = content == .both ? [source, result] : [content == .source ? source : result]
        let grid = SheetGrid(shots: shots.count, aspects: aspects)
        var sheet = Picture(size: grid.size, colour: paper)
        var panels: [String: [Panel]] = [:]
        for (place, shot) in shots.enumerated() {
            let placement = timeline.placements[shot]
            label(shot, placement, at: grid.label(of: place), on: &sheet)
            panels[placement.source.id, default: []] += self.panels(
                of: shot, in: timeline, showing: content, cells: grid.cells(of: place))
        }
        let cards = content == .source ? [] : timeline.cards(marksWords: true)
        for (index, source) in track.sources.enumerated() {
            job.report(.rendering, Double(index) / Double(track.sources.count))
            try draw(panels[source.id] ?? [], of: source, in: track, cards: cards, on: &sheet, job: job)
        }
        try file.append(PhotoWriter.encode(sheet, for: file.url))
    }

    private static func chosenShots(of placements: [Timeline.Placement]) -> [Int] {
        func sample(_ shots: [Int], count: Int) -> [Int] {
            shots.count <= count ? shots : (0..<count).map { shots[$0 * shots.count / count] }
        }
        let unsure = sample(placements.indices.filter { placements[$0].clip.isUnsure }, count: mostShots)
        let others = sample(
            placements.indices.filter { !placements[$0].clip.isUnsure }, count: mostShots - unsure.count)
        return (unsure + others).sorted()
    }

    private static func panels(of shot: Int, in timeline: Timeline, showing content: SheetContent, cells: [PixelRect])
        -> [Panel]
    {
        let placement = timeline.placements[shot]
        let (first, last) = (placement.frames.lowerBound, placement.frames.upperBound - 1)
        let next = timeline.placements.dropFirst(shot + 1).first?.frames.lowerBound ?? timeline.count
        return [first, (first + last) / 2, last].enumerated().compactMap { index, frame in
            timeline[frame].layers.first { $0.clip == shot }.map { look in
                Panel(
                    sourceCell: content == .result ? nil : cells[index],
                    resultCell: content == .source ? nil : cells[cells.count - SheetGrid.framesPerShot + index],
                    placement: placement, look: look, textFrame: max(first, min(frame, next - 1)))
            }
        }
    }

    private static func label(_ shot: Int, _ placement: Timeline.Placement, at line: PixelRect, on sheet: inout Picture)
    {
        let end: Double = placement.start + placement.duration
        // Shots count from 1, as on the review page and in editors.
        let text = "SHOT \(shot + 1)  \(placement.start.clockTime)-\(end.clockTime)"
        DotMatrixText.write(text, x: line.x, y: line.y + 4, in: ink, on: &sheet)
        guard placement.clip.isUnsure else { return }
        let width: Double = 7 * DotMatrixText.advance
        sheet.fill(PixelRect(x: line.maxX - width, y: line.y, width: width, height: line.height), with: warning)
        DotMatrixText.write("UNSURE", x: line.maxX - width + 7, y: line.y + 4, in: paper, on: &sheet)
    }

    private static func draw(
        _ panels: [Panel], of source: Track.Source, in track: Track, cards: [Card], on sheet: inout Picture, job: Job
    ) throws {
        guard !panels.isEmpty else { return }
        let size = source.size.fitting(longSide: sourceSide)
        let shown = cards.filter { card in panels.contains { card.frames.contains($0.textFrame) } }
        let text = try FilmText(shown, size: track.size, format: .fullChroma, job: job)
        func draw(_ index: Int, _ frame: Picture) throws {
            try job.checkpoint()
            let (panel, raster) = (panels[index], try Raster(frame, for: .fullChroma))
            if let cell = panel.sourceCell {
                let windows = panel.look.rects.map { $0.inFractions(of: source.size) }
                paste(
                    marked(try raster.picture(size: fitted(source.size, in: cell)), windows: windows), in: cell,
                    on: &sheet)
            }
            guard let cell = panel.resultCell else { return }
            // Fades are left out, or a first or last frame would often be black.
            let layer = Compositor.Layer(raster, as: panel.look, of: panel.placement)
            var result = try Compositor(size: track.size, format: .fullChroma).draw(layer)
            for drawn in try text?.text(on: panel.textFrame) ?? [] { try result.lay(drawn) }
            paste(try result.picture(size: fitted(track.size, in: cell)), in: cell, on: &sheet)
        }
        try job.checkpoint()
        guard source.isStill else {
            let video = try VideoFile(url: source.url, limits: job.limits)
            let times = panels.map { source.time(ofFrame: $0.look.sourceFrame) }
            return try video.pictures(at: times, size: size, job: job, each: draw)
        }
        let still = try Photo(.file(source.url), limits: job.limits).raster(atLeast: size).analysisPicture(size: size)
        for index in panels.indices { try draw(index, still) }
    }

    private static func fitted(_ size: PixelSize, in cell: PixelRect) -> PixelSize {
        size.scaled(by: cell.largestRect(aspect: size.aspect).width / size.bounds.width)
    }

    private static func paste(_ picture: Picture, in cell: PixelRect, on sheet: inout Picture) {
        sheet.paste(
            picture, left: Int(cell.x) + (Int(cell.width) - picture.size.width) / 2,
            top: Int(cell.y) + (Int(cell.height) - picture.size.height) / 2)
    }

    /// The frame with its windows outlined, and darker outside them.
    private static func marked(_ frame: Picture, windows: [FractionRect]) -> Picture {
        var result = frame
        let (width, height) = (frame.size.width, frame.size.height)
        for y in 0..<height {
            for x in 0..<width {
                let point = FractionPoint(x: (Double(x) + 0.5) / Double(width), y: (Double(y) + 0.5) / Double(height))
                if windows.contains(where: { $0.contains(point) }) { continue }
                for channel in 0..<3 { result.rgba[4 * (y * width + x) + channel] /= 2 }
            }
        }
        for (index, window) in windows.enumerated() {
            result.outline(window.inPixels(of: frame.size), in: .marker(index), thickness: 2)
        }
        return result
    }
}
