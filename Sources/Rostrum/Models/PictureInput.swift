import RostrumPerception

/// The input of a model that takes a picture: its layout, and the tensor that a picture makes for it.
struct PictureInput: Sendable {
    let port: ONNXSession.Port
    private let model: PictureModel
    private let channels: Int
    private let isPlanar: Bool
    /// A side that the model leaves open is -1.
    private let declared: PixelSize

    /// Fails unless the shape is a picture's: colour or grey, channels first or last, alone or in a batch of one.
    init?(_ port: ONNXSession.Port, of model: PictureModel) {
        let axes = Array(port.shape.suffix(3))
        guard port.element != nil, port.shape.count == 3 || port.shape.count == 4 && abs(port.shape[0]) == 1,
            !axes.contains(0)
        else { return nil }
        isPlanar = axes[0] == 3 || axes[2] != 3 && (axes[0] == 1 || axes[2] != 1)
        let depth = axes[isPlanar ? 0 : 2]
        guard [1, 3, -1].contains(depth) else { return nil }
        (self.port, self.model, channels) = (port, model, depth == 1 ? 1 : 3)
        declared = PixelSize(width: axes[isPlanar ? 2 : 1], height: axes[isPlanar ? 1 : 0])
    }

    /// The size that the model is given for a picture of `size`.
    func size(for size: PixelSize) -> PixelSize {
        let usual = size.scaled(toArea: 12 * 12).fitting(longSide: 64)
        let open = model.size ?? PixelSize(width: 32 * usual.width, height: 32 * usual.height)
        return PixelSize(
            width: declared.width > 0 ? declared.width : open.width,
            height: declared.height > 0 ? declared.height : open.height)
    }

    /// `picture` in the middle of a black input of `size`.
    func tensor(of picture: Picture, in size: PixelSize) throws -> ModelTensor {
        let (own, area) = (picture.size, size.area)
        let (left, top) = ((size.width - own.width) / 2, (size.height - own.height) / 2)
        let bytes = channels == 1 ? picture.luma.values.map { UInt8(min(255, $0.rounded())) } : picture.rgba
        let (byteStep, step) = (channels == 1 ? 1 : 4, isPlanar ? 1 : channels)
        var values = [Double](repeating: 0, count: channels * area)
        for channel in 0..<channels {
            let colour = model.isBGR ? channels - 1 - channel : channel
            let (mean, deviation) = (model.levels.mean[colour], model.levels.deviation[colour])
            let isWhole = port.element?.isWhole == true
            let table: [Double] = (0...255).map { isWhole ? Double($0) : (Double($0) / 255 - mean) / deviation }
            let start = isPlanar ? channel * area : channel
            if own != size { for pixel in 0..<area { values[start + pixel * step] = table[0] } }
            for y in 0..<own.height {
                let (from, to) = (y * own.width * byteStep + colour, start + ((top + y) * size.width + left) * step)
                for x in 0..<own.width { values[to + x * step] = table[Int(bytes[from + x * byteStep])] }
            }
        }
        let axes = isPlanar ? [channels, size.height, size.width] : [size.height, size.width, channels]
        return try ModelTensor(shape: (port.shape.count == 4 ? [1] : []) + axes, values: values)
    }
}
