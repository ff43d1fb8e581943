import CNetwork
import Foundation

/// DINOv2-small, the frozen vision transformer that every head reads.
struct Backbone: Sendable {
    static let patch = PictureTower.Description.dinov2Small.patch
    static let width = PictureTower.Description.dinov2Small.encoder.width
    static let heads = PictureTower.Description.dinov2Small.encoder.heads
    /// The layers after which the heads read, counted from 1.
    static let tapLayers = [4, 6, 8, 10]
    static let tapWidth = width + heads

    let tower: PictureTower

    init(_ file: TensorFile, precision: Precision) throws {
        tower = try PictureTower(file, .dinov2Small, precision: precision)
    }

    /// Patches across and down.
    static func grid(of size: PixelSize) -> PixelSize {
        PixelSize(width: size.width / patch, height: size.height / patch)
    }

    /// The first `count` taps of each patch. A tap is the patch's standardised features, and then the log of how much
    /// more than its share each head of the class token attends to it.
    func taps(of picture: Picture, count: Int, in workspace: Workspace) throws -> Activations {
        let taps = workspace.activations(Self.grid(of: picture.size), channels: count * Self.tapWidth)
        try tower.encode(picture, layers: Self.tapLayers[count - 1], in: workspace) { layer, tokens, attention in
            guard let tap = Self.tapLayers.firstIndex(of: layer) else { return }
            let first = tap * Self.tapWidth
            rostrum_normalise(tokens[1], taps.count, Self.width, nil, nil, taps.values + first, taps.channels)
            for index in 0..<taps.count {
                let (shares, logs) = (attention[index + 1], taps[index] + first + Self.width)
                for head in 0..<Self.heads { logs[head] = log(shares[head] * Float(tokens.count) + 0.001) }
            }
        }
        return taps
    }
}
