import Foundation

/// Finds attention, objectness, faces and objects with small trained heads on one pass of DINOv2-small.
///
/// Any number of threads may call it at once. Each call works on the calling thread alone, and gives the same result
/// whatever else is running. A picture of another size than a call wants is resized first.
package final class LearnedEngine: SaliencyEngine, Sendable {
    /// About how many patches an ordinary look sees.
    package static let glanceTokens: Int = 192
    /// About how many patches the second look at a photo sees.
    package static let studyTokens: Int = 432
    /// About how many patches the close look for faces sees.
    package static let closeTokens: Int = 768
    /// About how many patches a feature print sees.
    package static let printTokens: Int = 256

    /// A face that covers more of the close look's patches than this is taken from an ordinary look, if that is sure.
    private static let largeFacePatches = 30.0
    private static let largeFaceConfidence = 0.55

    package let revision: Int = 3
    /// Prints come from the backbone alone, so stored ones outlast a change to the heads.
    package static let printRevision: Int = 1

    let backbone: Backbone
    let objectness: Head
    /// Its maps are of anyone, and of the person whom the picture frames.
    let people: Head
    let edges: EdgeRefiner
    let objects: ObjectHead
    let workspaces = WorkspacePool()
    private let attention: Head
    private let faces: Head
    private let appearance: Layer

    /// Reads the backbone's `model.safetensors`.
    package init(weights: URL, precision: Precision = .fastest) throws {
        backbone = try Backbone(TensorFile(contentsOf: weights), precision: precision)
        let heads = try TensorFile.heads()
        attention = try Head(heads, "attention")
        objectness = try Head(heads, "objectness")
        faces = try Head(heads, "faces", maps: FaceDecoder.maps)
        edges = try EdgeRefiner(heads)
        people = try Head(TensorFile.heads("masks"), "people", maps: 2)
        let objectHeads = try TensorFile.heads("objects")
        (objects, appearance) = (try ObjectHead(objectHeads), try Layer(objectHeads, "appearance"))
    }

    /// The size that has about `tokens` whole patches in the shape of `size`. A size that has so already is kept.
    package static func inputSize(for size: PixelSize, tokens: Int = glanceTokens) -> PixelSize {
        let (patch, grid) = (Backbone.patch, Backbone.grid(of: size))
        let isWhole = size.width == patch * grid.width && size.height == patch * grid.height && grid.area > 0
        if isWhole, abs(grid.area - tokens) <= (grid.width + grid.height) / 2 + 1 { return size }
        // The heads have seen nothing thinner, and squeezing does less harm than a single row of patches.
        let aspect = (Double(max(1, size.width)) / Double(max(1, size.height))).clamped(to: 0.125...8)
        let columns = (Double(tokens) * aspect).squareRoot().rounded()
        let rows = (Double(tokens) / aspect).squareRoot().rounded()
        return PixelSize(width: patch * max(1, Int(columns)), height: patch * max(1, Int(rows)))
    }

    package func inputSize(for size: PixelSize) -> PixelSize { Self.inputSize(for: size) }

    package func look(at picture: Picture) throws -> Look {
        try workspaces.lend { workspace in
            let input = picture.resized(toTokens: Self.glanceTokens)
            let taps = try backbone.taps(of: input, count: Backbone.tapLayers.count, in: workspace)
            let decoder = FaceDecoder(maps: try faces(taps, in: workspace), grid: taps.size)
            let (things, found) = (try objects(taps, in: workspace), decoder.faces)
            let appearances = try Appearances(taps, projection: appearance, in: workspace)
            var look = Look(
                attention: try heatMap(.attention, from: taps, in: workspace),
                objectness: try heatMap(.objectness, from: taps, in: workspace),
                faces: try appearances.adding(to: found.filter(things.isHuman)),
                objects: try appearances.adding(to: things.detections))
            look.faceHint = decoder.hint(beyond: found)
            return look
        }
    }

    func heatMap(_ kind: Saliency.Kind, of picture: Picture) throws -> HeatMap {
        try workspaces.lend { workspace in
            let input = picture.resized(toTokens: Self.glanceTokens)
            let taps = try backbone.taps(of: input, count: Backbone.tapLayers.count, in: workspace)
            return try heatMap(kind, from: taps, in: workspace)
        }
    }

    private func heatMap(_ kind: Saliency.Kind, from taps: Activations, in workspace: Workspace) throws -> HeatMap {
        switch kind {
        case .attention: Self.density(logits: try attention(taps, in: workspace)[0])
        case .objectness: HeatMap(try objectness(taps, in: workspace)[0].sigmoid)
        }
    }

    /// Averages an ordinary look's attention with that of a finer look at the picture's mirror image. The two err in
    /// different ways, and the finer one sees small faces and lettering.
    package func attention(in picture: Picture, refining glanced: HeatMap) throws -> HeatMap {
        let finer = try workspaces.lend { workspace in
            let input = picture.resized(toTokens: Self.studyTokens).mirrored
            let taps = try backbone.taps(of: input, count: attention.taps, in: workspace)
            return Self.density(logits: try attention(taps, in: workspace)[0].mirrored)
        }
        let (first, second) = (glanced.values.reduce(0, +), finer.values.reduce(0, +))
        return Self.peaking(
            Plane(size: HeatMap.size, values: zip(glanced.values, finer.values).map { $0 / first + $1 / second }))
    }

    /// Joins an ordinary look's objects with those of a finer look at the picture's mirror image, which better parts
    /// people who are small or close together.
    package func objects(in picture: Picture, refining glanced: [Detection]) throws -> [Detection] {
        var finer = try workspaces.lend { workspace in
            let input = picture.resized(toTokens: Self.studyTokens).mirrored
            let taps = try backbone.taps(of: input, count: Backbone.tapLayers.count, in: workspace)
            return try Appearances(taps, projection: appearance, in: workspace)
                .adding(to: objects(taps, in: workspace).detections)
        }
        for index in finer.indices { finer[index].box.x = 1 - finer[index].box.maxX }
        return ObjectDecoder.joining(glanced, finer)
    }

    /// Finds faces down to about a twentieth of the picture's height, at about five times the cost of a look.
    package func faces(in picture: Picture) throws -> [Face] {
        let close = picture.resized(toTokens: Self.closeTokens)
        return try faces(in: close, glanced: faces(in: close, tokens: Self.glanceTokens))
    }

    /// The same, given the faces of an ordinary look.
    package func faces(in picture: Picture, glanced: [Face]) throws -> [Face] {
        let close = picture.resized(toTokens: Self.closeTokens)
        let found = try faces(in: close, tokens: Self.closeTokens)
        // A face of many patches is more than the head can see at once, and comes out in pieces.
        let patchArea = 1 / Double(Backbone.grid(of: close.size).area)
        let large = glanced.filter {
            $0.box.area > Self.largeFacePatches * patchArea && $0.confidence > Self.largeFaceConfidence
        }
        let small = found.filter { face in large.allSatisfy { face.box.share(inside: $0.box) < 0.5 } }
        return (large + small).sorted { $0.confidence > $1.confidence }
    }

    private func faces(in picture: Picture, tokens: Int) throws -> [Face] {
        try workspaces.lend { workspace in
            let taps = try backbone.taps(of: picture.resized(toTokens: tokens), count: faces.taps, in: workspace)
            let found = FaceDecoder(maps: try faces(taps, in: workspace), grid: taps.size).faces
            guard !found.isEmpty else { return [] }
            return try Appearances(taps, projection: appearance, in: workspace)
                .adding(to: found.filter(objects(taps, in: workspace).isHuman))
        }
    }

    /// The object head's own maps, from the first `taps` taps of an ordinary look.
    package func objectMaps(of picture: Picture, taps count: Int) throws -> [Plane] {
        try workspaces.lend { workspace in
            let taps = try backbone.taps(of: picture.resized(toTokens: Self.glanceTokens), count: count, in: workspace)
            return try objects(taps, in: workspace).maps
        }
    }

    /// Describes each patch after `layers` of the 12 layers: early ones tell textures apart, and late ones things.
    package func patchFeatures(of picture: Picture, tokens: Int, layers: Int) throws -> PatchFeatures {
        try workspaces.lend { workspace in
            let input = picture.resized(toTokens: tokens)
            return PatchFeatures(
                tokens: try backbone.tower.encode(input, layers: layers, in: workspace),
                size: Backbone.grid(of: input.size))
        }
    }

    /// Describes the whole picture with 384 numbers whose squares sum to 1.
    package func featurePrint(of picture: Picture) throws -> [Float] {
        let summary = try workspaces.lend {
            try backbone.tower.summary(of: picture.resized(toTokens: Self.printTokens), in: $0)
        }
        let length = summary.reduce(0) { $0 + $1 * $1 }.squareRoot()
        return summary.map { $0 / length }
    }

    /// oneDNN's names for the kernels that finished calls have used.
    package var kernels: Set<String> { workspaces.kernels }

    /// Softmax, scaled so that the peak is 1 on the heat map's own grid.
    private static func density(logits: Plane) -> HeatMap {
        let highest = logits.values.max() ?? 0
        return peaking(
            Plane(size: logits.size, values: logits.values.map { exp($0 - highest) }).resized(to: HeatMap.size))
    }

    private static func peaking(_ map: Plane) -> HeatMap {
        let peak = map.values.max() ?? 1
        return HeatMap(Plane(size: map.size, values: map.values.map { $0 / peak }))
    }
}

extension Picture {
    func resized(toTokens tokens: Int) -> Picture { resized(to: LearnedEngine.inputSize(for: size, tokens: tokens)) }
}
