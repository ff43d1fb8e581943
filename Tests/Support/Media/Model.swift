import Rostrum
import RostrumPerception

/// The real model, found or fetched as a user's would be.
package enum Model {
    package static let store: WeightsStore = WeightsStore(folder: nil, allowsDownloads: true)

    package static func engine() throws -> LearnedEngine { try store.engine(job: Job()) }
}
