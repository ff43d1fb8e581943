import Foundation
import RostrumMedia

/// One picture that shows a whole track: the first, middle and last frame of each shot, with its windows drawn on.
package enum ContactSheet {
    /// A longer track shows its unsure shots first, and an even sample of the others.
    private static let mostShots: Int = 120

    private static let paper: Colour = Colour(hex: 0x16181D)
    private static let ink: Colour = Colour(hex: 0xD8DCE4)
    private static let warning: Colour = Colour(hex: 0xFFB02E)

    /// One frame on the sheet.
    private struct Panel {
        let cell: PixelRect
        /// Seconds into the source.
        let time: Double
        let windows: [PixelRect]
    }

    package static func write(_ track: Track, to file: OutputFile, job: Job) throws {
        let timeline = Timeline(track)
        let shots = chosenShots(of: timeline.placements)
        if shots.count < timeline.placements.count {
            job.note(
                "'\(file.url.displayPath)' shows \(shots.count) of the \(timeline.placements.count) shots; the review page shows them all."
            )
        }
        let grid = SheetGrid(shots: shots.count, aspect: timeline.placements.map(\.source.size.aspect).median)
        var sheet = Picture(size: grid.size, colour: paper)
        var panels: [String: [Panel]] = [:]
        for (place, shot) in shots.enumerated() {
            let placement = timeline.placements[shot]
            label(shot, placement, at: grid.label(of: place), on: &sheet)
            panels[placement.source.id, default: []] += self.panels(
                of: placement, in: timeline, cells: grid.cells(of: place))
        }
        for (index, source) in track.sources.enumerated() {
            job.report(.rendering, Double(index) / Double(track.sources.count))
            try draw(panels[source.id] ?? [], of: source, on: &sheet, job: job)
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

    private static func panels(of placement: Timeline.Placement, in timeline: Timeline, cells: [PixelRect]) -> [Panel] {
        let (source, frames) = (placement.source, placement.frames)
        let last = max(frames.lowerBound, frames.upperBound - 1)
        return zip([frames.lowerBound, (frames.lowerBound + last) / 2, last], cells).map { frame, cell in
            let time = timeline.clipTime(of: frame, in: placement)
            return Panel(
                cell: cell, time: source.time(ofFrame: placement.sourceFrames.lowerBound) + time,
                windows: placement.clip.windows.map { $0.rect(at: time, in: source.size) })
        }
    }

    private static func label(_ shot: Int, _ placement: Timeline.Placement, at line: PixelRect, on sheet: inout Picture)
    {
        let end: Double = placement.start + placement.duration
        let text = "SHOT \(shot)  \(placement.start.clockTime)-\(end.clockTime)"
        Lettering.write(text, x: line.x, y: line.y + 4, in: ink, on: &sheet)
        guard placement.clip.isUnsure else { return }
        let width: Double = 7 * Lettering.advance
        sheet.fill(PixelRect(x: line.maxX - width, y: line.y, width: width, height: line.height), with: warning)
        Lettering.write("UNSURE", x: line.maxX - width + 7, y: line.y + 4, in: paper, on: &sheet)
    }

    private static func draw(_ panels: [Panel], of source: Track.Source, on sheet: inout Picture, job: Job) throws {
        guard let cell = panels.first?.cell else { return }
        let size = source.size.scaled(by: cell.largestRect(aspect: source.size.aspect).width / source.size.bounds.width)
        func draw(_ index: Int, _ frame: Picture) {
            let panel = panels[index]
            sheet.paste(
                marked(frame, windows: panel.windows.map { $0.inFractions(of: source.size) }),
                left: Int(panel.cell.x) + (Int(cell.width) - size.width) / 2,
                top: Int(panel.cell.y) + (Int(cell.height) - size.height) / 2)
        }
        try job.checkpoint()
        guard source.isStill else {
            let video = try VideoFile(url: source.url, limits: job.limits)
            return try video.pictures(at: panels.map(\.time), size: size, job: job, each: draw)
        }
        let still = try Photo(.file(source.url), limits: job.limits).raster(atLeast: size).analysisPicture(size: size)
        for index in panels.indices { draw(index, still) }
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
