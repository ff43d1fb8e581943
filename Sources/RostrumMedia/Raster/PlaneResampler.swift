import CFFmpeg
import CMedia
import CZimg
import Synchronization

/// How samples are weighed when a picture is moved or resized. Each is widened when it shrinks.
package enum ResamplingFilter: Sendable {
    /// Spline36, whose sharpness hardly changes with the fraction of a pixel, for what people will watch.
    case sharp
    /// A triangle, for analysis.
    case quick
    /// A cubic B-spline, which blurs.
    case soft
}

/// Resamples a window of one plane, to any fraction of a sample.
///
/// zimg takes longer to set up than to run, and a moving window is new in every frame. So the usual case, 8 bits drawn
/// sharp at no less than half their size, has loops of its own.
enum PlaneResampler {
    /// - Parameter window: In samples of `source`, whose rows must start on multiples of 32 bytes, as must `target`'s.
    static func draw(_ window: PixelRect, of source: PixelPlane, into target: PixelPlane, filter: ResamplingFilter)
        throws
    {
        let columns = Axis(start: window.x, length: window.width, of: source.width, to: target.width)
        let rows = Axis(start: window.y, length: window.height, of: source.height, to: target.height)
        if columns.isCopy, rows.isCopy, source.depth == target.depth {
            return target.copy(from: source.part(columns: columns.reach, rows: rows.reach))
        }
        // Only the part that is needed is handed on, or the samples of the whole plane would be widened.
        let left = columns.reach.lowerBound / 64 * 64
        let part = source.part(columns: left..<columns.reach.upperBound, rows: rows.reach)
        let inPart = PixelRect(
            x: columns.start - Double(left), y: rows.start - Double(rows.reach.lowerBound), width: columns.length,
            height: rows.length)
        let step = SIMD2(inPart.width / Double(target.width), inPart.height / Double(target.height))
        if filter == .sharp, source.depth == 8, target.depth == 8, step.max() <= Taps.greatestStep {
            let across = Taps(start: inPart.x, step: step.x, from: part.width, to: target.width)
            let down = Taps(start: inPart.y, step: step.y, from: part.height, to: target.height)
            let isDone = across.withPixelTaps { across in
                down.withPixelTaps { pixels_resample(part, target, across, $0) }
            }
            guard isDone else { throw FFmpegError(code: -ENOMEM) }
            return
        }
        let recipe = Recipe(
            source: [part.width, part.height, part.depth], target: [target.width, target.height, target.depth],
            window: inPart, filter: filter, allowsWideVectors: part.isAligned(to: 64) && target.isAligned(to: 64))
        try graph(for: recipe).run(from: part, to: target)
    }

    /// A resting window asks for the same graphs again.
    private static let recent = Mutex<[Recipe: Graph]>([:])

    private static func graph(for recipe: Recipe) throws -> Graph {
        if let known = recent.withLock({ $0[recipe] }) { return known }
        let graph = try Graph(recipe)
        recent.withLock {
            if $0.count >= 32 { $0.removeAll() }
            $0[recipe] = graph
        }
        return graph
    }
}

/// A window along one axis.
private struct Axis {
    let start: Double
    let length: Double
    /// Whether whole samples pass through as they are.
    let isCopy: Bool
    /// The samples that the filter may read.
    let reach: Range<Int>

    init(start: Double, length: Double, of count: Int, to newCount: Int) {
        let whole = Int(start.rounded())
        let isWhole = abs(start - Double(whole)) < 0.005 && abs(length - Double(newCount)) < 0.005
        isCopy = isWhole && whole >= 0 && whole + newCount <= count
        (self.start, self.length) = isCopy ? (Double(whole), Double(newCount)) : (start, max(length, 0.001))
        let margin: Double = 3 * max(1, length / Double(newCount)) + 1
        let first = Int(start - margin).clamped(to: 0...count - 1)
        let end = Int(start + length + margin + 1).clamped(to: first + 1...count)
        reach = isCopy ? whole..<whole + newCount : first..<end
    }
}

private struct Recipe: Hashable {
    /// Width, height and depth.
    let source: SIMD3<Int>
    let target: SIMD3<Int>
    let window: PixelRect
    let filter: ResamplingFilter
    /// Whether every row starts on a multiple of 64 bytes, as AVX-512 needs.
    let allowsWideVectors: Bool
}

/// Owns a `zimg_filter_graph`, which many threads may run at once.
private final class Graph: @unchecked Sendable {
    private static let version: UInt32 = UInt32(ZIMG_API_VERSION_MAJOR << 8 | ZIMG_API_VERSION_MINOR)
    private let pointer: OpaquePointer

    init(_ recipe: Recipe) throws {
        var (source, target) = (Self.format(recipe.source), Self.format(recipe.target))
        (source.active_region.left, source.active_region.top) = (recipe.window.x, recipe.window.y)
        (source.active_region.width, source.active_region.height) = (recipe.window.width, recipe.window.height)
        var settings = zimg_graph_builder_params()
        zimg_graph_builder_params_default(&settings, Self.version)
        switch recipe.filter {
        case .sharp: settings.resample_filter = ZIMG_RESIZE_SPLINE36
        case .quick: settings.resample_filter = ZIMG_RESIZE_BILINEAR
        case .soft:
            settings.resample_filter = ZIMG_RESIZE_BICUBIC
            (settings.filter_param_a, settings.filter_param_b) = (1, 0)
        }
        if recipe.allowsWideVectors { settings.cpu_type = ZIMG_CPU_AUTO_64B }
        if target.depth < source.depth { settings.dither_type = ZIMG_DITHER_ORDERED }
        guard let built = zimg_filter_graph_build(&source, &target, &settings) else { throw FFmpegError(code: -EINVAL) }
        pointer = built
    }

    deinit { zimg_filter_graph_free(pointer) }

    func run(from source: PixelPlane, to target: PixelPlane) throws {
        var size = 0
        zimg_filter_graph_get_tmp_size(pointer, &size)
        let scratch = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: 64)
        defer { scratch.deallocate() }
        guard pixels_filter(pointer, source, target, scratch) else { throw FFmpegError(code: -EINVAL) }
    }

    /// Limited range makes a change of depth a plain shift, which keeps neutral chroma neutral.
    private static func format(_ shape: SIMD3<Int>) -> zimg_image_format {
        var format = zimg_image_format()
        zimg_image_format_default(&format, version)
        (format.width, format.height, format.depth) = (UInt32(shape.x), UInt32(shape.y), UInt32(shape.z))
        (format.pixel_type, format.pixel_range) = (shape.z > 8 ? ZIMG_PIXEL_WORD : ZIMG_PIXEL_BYTE, ZIMG_RANGE_LIMITED)
        return format
    }
}
