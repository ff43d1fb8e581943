import Rostrum
import RostrumPerception

/// The real model, found or fetched as a user's would be.
package enum Model {
    package static let store: WeightsStore = WeightsStore(folder: nil, allowsDownloads: true)

    package static func engine() throws -> LearnedEngine { try store.engine(job: Job()) }

    /// Whether a further model can be had. Its tests are skipped where the hub does not serve it.
    package static func isServed(_ model: Studio.Model) -> Bool {
        model.files.allSatisfy { (try? store.locate($0, job: Job())) != nil }
    }
}
