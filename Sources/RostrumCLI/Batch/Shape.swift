import Rostrum

/// What `--size` takes.
enum SizeChoice: Hashable, Sendable {
    case native
    case pixels(PixelSize)
}

/// One of the shapes that a command line asks for.
struct Shape: Sendable {
    let output: OutputShape
    /// What `{aspect}` stands for, or `nil` when the shape is left to the command.
    let label: String?
}

extension Settings {
    /// A shape for each aspect and for each size, but only one where a size has an aspect that was also given.
    var shapes: [Shape] {
        var exact: [PixelSize] = []
        for case .pixels(let size) in sizes where !exact.contains(size) { exact.append(size) }
        let isNative = sizes.contains(.native)
        var shapes: [Shape] = []
        for (index, aspect) in aspects.enumerated() where !aspects[..<index].contains(aspect) {
            guard isNative || !exact.contains(where: { $0.has(aspect) }) else { continue }
            shapes.append(Shape(output: isNative ? .native(aspect) : .aspect(aspect), label: aspect.label))
        }
        if aspects.isEmpty, isNative { shapes.append(Shape(output: .native(), label: nil)) }
        let names = exact.map { size in (aspects.first(where: size.has) ?? size.simpleAspect)?.label }
        let taken = shapes.map(\.label) + names
        for (size, name) in zip(exact, names) {
            let label = taken.count { $0 == name } == 1 ? name : nil
            shapes.append(Shape(output: .size(width: size.width, height: size.height), label: label ?? "\(size)"))
        }
        return shapes.isEmpty ? [Shape(output: .automatic, label: nil)] : shapes
    }
}

extension PixelSize {
    /// Whether this is the aspect, give or take the rounding of either side to an even number.
    fileprivate func has(_ aspect: AspectRatio) -> Bool {
        abs(Double(width) - Double(height) * aspect.value) <= max(1, aspect.value)
    }

    /// The aspect in small whole numbers, if it has any.
    var simpleAspect: AspectRatio? {
        let down = (1...21).first { (width * $0).isMultiple(of: height) && width * $0 / height <= 21 }
        return down.map { AspectRatio(Double(width * $0 / height), Double($0)) }
    }
}
