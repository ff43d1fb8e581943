import Foundation
import RostrumPerception
import Synchronization

/// An ONNX model of your own that takes a picture, and how to feed it.
///
/// The file is loaded by the first call that needs it, and stays loaded while this value or a copy of it lasts.
public struct PictureModel: Sendable {
    /// How a picture is brought to the shape of the model's input.
    public struct Scaling: Hashable, Sendable {
        private let name: String

        /// The whole picture, stretched.
        public static let scaleFill: Scaling = Scaling(name: "scaleFill")
        /// The whole picture in its own shape, centred on black.
        public static let scaleFit: Scaling = Scaling(name: "scaleFit")
        /// As much of the picture's middle as has the input's shape.
        public static let centreCrop: Scaling = Scaling(name: "centreCrop")
    }

    /// The numbers that the model expects: each level from 0 to 1, less `mean`, over `deviation`.
    public struct Levels: Hashable, Sendable {
        /// In an array, since Swift 6.0 cannot compile an async function that holds a vector this wide.
        private var vectors: [SIMD3<Double>]

        /// For red, green and blue.
        public var mean: SIMD3<Double> {
            get { vectors[0] }
            set { vectors[0] = newValue }
        }
        /// For red, green and blue.
        public var deviation: SIMD3<Double> {
            get { vectors[1] }
            set { vectors[1] = newValue }
        }

        /// Creates levels.
        public init(mean: SIMD3<Double>, deviation: SIMD3<Double>) { vectors = [mean, deviation] }

        /// From 0 to 1.
        public static let unit: Levels = Levels(mean: .zero, deviation: .one)
        /// From -1 to 1.
        public static let signed: Levels = Levels(mean: SIMD3(repeating: 0.5), deviation: SIMD3(repeating: 0.5))
        /// From 0 to 255.
        public static let bytes: Levels = Levels(mean: .zero, deviation: SIMD3(repeating: 1.0 / 255))
        /// Standardised as for ImageNet.
        public static let imageNet: Levels = Levels(mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225])
    }

    /// The ONNX file.
    public let url: URL
    /// The input that takes the picture. By default it is the first that is not among ``inputs``.
    public var pictureInput: String?
    /// The values of the model's other inputs, by name.
    public var inputs: [String: ModelTensor] = [:]
    /// The outputs to work out. By default, all that are tensors of numbers.
    public var outputs: [String] = []
    /// How a picture is brought to the input's shape. An engine always stretches it.
    public var scaling: Scaling = .scaleFill
    /// The numbers that stand for a picture's levels. An input of whole numbers always gets 0 to 255.
    public var levels: Levels = .unit
    /// Whether the model takes blue, green and red, in that order.
    public var isBGR: Bool = false
    /// The size of the input, where the model leaves it open. By default it has the picture's shape and about as many
    /// pixels as 384×384, with sides that are multiples of 32.
    public var size: PixelSize?

    private final class Loaded: Sendable {
        let session = Mutex<ONNXSession?>(nil)
    }

    private let loaded = Loaded()

    /// Names a model. Nothing is read yet.
    public init(_ url: URL) { self.url = url }

    func session(runtime: URL?) throws -> ONNXSession {
        try loaded.session.withLock { kept in
            let session = try kept ?? ONNXSession(contentsOf: url, runtime: runtime)
            kept = session
            return session
        }
    }
}

/// What a ``PictureModel`` made of a photo, or of one frame of a video.
public struct ModelResult: Hashable, Sendable {
    /// The outputs, by name.
    public let outputs: [String: ModelTensor]
    /// What the model's input showed, in fractions of the whole picture. A fitted input reaches past the picture.
    public let window: FractionRect

    /// A box that is given in fractions of the model's input, in fractions of the whole picture.
    public func place(_ box: FractionRect) -> FractionRect { box.placed(in: window) }
}

/// What a ``PictureModel`` made of one frame of a video.
public struct ModelFrame: Hashable, Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    /// The shot that the frame belongs to, counted from 0.
    public let shot: Int
    /// The model's outputs.
    public let result: ModelResult
}
