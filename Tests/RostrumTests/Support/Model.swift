import Rostrum
import RostrumPerception

/// The real model, found or fetched as a user's would be.
enum Model {
    static let store: WeightsStore = WeightsStore(folder: nil, allowsDownloads: true)

    static func engine() throws -> LearnedEngine { try store.engine(job: Job()) }
}
