import Foundation

/// The way into rostrum: reframes video, makes slideshows, and finds, crops and lifts subjects.
///
/// One value serves any number of concurrent calls, which take turns with its threads. Every call stops soon after
/// its task is cancelled, and none prints or installs a signal handler.
///
/// ```swift
/// try await Studio().reframe(video, to: output, aspect: .portrait)
/// ```
public struct Studio: Sendable {
    /// What finds the salient parts of a picture.
    public struct Engine: Sendable {
        enum Choice: Sendable {
            case learned, classic
            case custom(any SaliencyEngine)
            case onnx(PictureModel)
        }

        let choice: Choice

        /// A network that has learned from people's gaze and outlines. Its weights are fetched on first use.
        public static let learned: Engine = Engine(choice: .learned)
        /// Contrast, motion and a centre prior. It needs no weights, and finds no faces.
        public static let classic: Engine = Engine(choice: .classic)

        /// An engine of your own.
        public static func custom(_ engine: any SaliencyEngine) -> Engine { Engine(choice: .custom(engine)) }

        /// An ONNX model of your own that gives a map of saliency. It needs no weights of ours, and finds no faces.
        public static func onnx(_ model: PictureModel) -> Engine { Engine(choice: .onnx(model)) }

        package var model: PictureModel? { if case .onnx(let model) = choice { model } else { nil } }
    }

    /// The settings that hold for every call.
    public struct Configuration: Sendable {
        /// What finds the salient parts of a picture.
        public var engine: Engine = .learned
        /// The most threads that all calls together keep busy.
        public var threads: Int = ProcessInfo.processInfo.activeProcessorCount
        /// The folder that holds the weights. Without one, `ROSTRUM_MODEL` is tried and then the user's cache.
        public var modelFolder: URL?
        /// Whether missing weights may be fetched.
        public var allowsDownloads: Bool = true
        /// ONNX Runtime's library, or a folder that holds it. Without one, `ROSTRUM_ONNXRUNTIME` is tried and then the
        /// system's. Only a ``PictureModel`` needs it.
        public var onnxRuntime: URL?
        /// The largest inputs and outputs that are accepted.
        public var limits: Limits = Limits()

        /// The default settings.
        public init() {}
    }

    /// The settings that hold for every call.
    public let configuration: Configuration
    private let budget: ThreadBudget

    /// Creates a studio. Nothing is loaded until a call needs it.
    public init(_ configuration: Configuration = Configuration()) {
        self.configuration = configuration
        budget = ThreadBudget(threads: configuration.threads)
    }

    /// A job within this studio's budget: with all of its threads, or with `threads` for work that needs fewer.
    func job(threads: Int? = nil, progress: JobProgress.Handler? = nil) -> Job {
        Job(threads: threads ?? budget.threads, limits: configuration.limits, budget: budget, progress: progress)
    }
}
