import Foundation

/// Keeps each frame's saliency in a temporary file until it is drawn, so that memory does not grow with the video.
///
/// Every record has the same length: a byte for each cell, and then six numbers for each place that a box may take.
struct SaliencySpool: Sendable {
    private static let numbersPerBox = 6
    private static let recordLength = HeatMap.size.area + Saliency.mostObjects * numbersPerBox * 8

    /// It is never committed, and so disappears with the spool.
    private let file: OutputFile
    private var count = 0

    /// Makes a spool on the disk that an output is going to.
    init(beside output: URL) throws {
        file = try OutputFile(output, overwrite: true, inputs: [])
    }

    mutating func append(_ saliency: Saliency) throws {
        var record = Data(saliency.heatMap.values.map { UInt8($0 * 255 + 0.5) })
        let numbers: [Double] = saliency.salientObjects.flatMap { object in
            [
                object.box.x, object.box.y, object.box.width, object.box.height, object.confidence,
                Double(object.id ?? -1),
            ]
        }
        numbers.withUnsafeBytes { record.append(contentsOf: $0) }
        try file.append(record + Data(count: Self.recordLength - record.count))
        count += 1
    }

    /// The saliency of a frame, or of the last one for any later frame. It does not keep the revision.
    func saliency(frame: Int) throws -> Saliency {
        let record = try record(min(frame, count - 1))
        let cells = record.prefix(HeatMap.size.area).map { Float($0) / 255 }
        let numbers: [Double] = stride(from: cells.count, to: record.count, by: 8).map { offset in
            record.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: Double.self) }
        }
        let objects = stride(from: 0, to: numbers.count, by: Self.numbersPerBox).map { start in
            let box = FractionRect(
                x: numbers[start], y: numbers[start + 1], width: numbers[start + 2], height: numbers[start + 3])
            let id = Int(numbers[start + 5])
            return SalientObject(box: box, confidence: numbers[start + 4], id: id < 0 ? nil : id)
        }
        return Saliency(
            heatMap: HeatMap(Plane(size: HeatMap.size, values: cells)),
            salientObjects: objects.filter { $0.box.area > 0 }, revision: 0)
    }

    private func record(_ index: Int) throws -> [UInt8] {
        let descriptor = open(file.temporaryURL.path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw OutputFile.failure(file.url, code: errno) }
        defer { close(descriptor) }
        var bytes = [UInt8](repeating: 0, count: Self.recordLength)
        let length = pread(descriptor, &bytes, Self.recordLength, off_t(index * Self.recordLength))
        guard length == Self.recordLength else { throw OutputFile.failure(file.url, code: length < 0 ? errno : EIO) }
        return bytes
    }
}
