import Foundation
import RostrumMedia

/// One file of a repository on the model hub, pinned by its hash.
package struct HubFile: Hashable, Sendable {
    /// As `owner/name`.
    package let repository: String
    /// Its path in the repository.
    package let path: String
    /// The commit that is asked for first. A mirror that lacks it is asked for `main`.
    package let commit: String
    package let bytes: Int
    package let sha256: String
    /// Its name in the folder of weights, which all models share.
    package let localName: String

    package init(
        repository: String, path: String, commit: String, bytes: Int, sha256: String, localName: String? = nil
    ) {
        (self.repository, self.path, self.commit, self.bytes, self.sha256) = (repository, path, commit, bytes, sha256)
        self.localName = localName ?? "\(repository)/\(path)".replacing("/", with: "--")
    }

    /// Whether `url` holds this file's bytes. It reads them all.
    func matches(_ url: URL) -> Bool {
        FileStamp(url)?.size == bytes && (try? Data(contentsOf: url, options: .alwaysMapped))?.sha256 == sha256
    }

    /// The backbone that the heads were trained on.
    package static let dinov2Small: HubFile = HubFile(
        repository: "facebook/dinov2-small", path: "model.safetensors",
        commit: "ed25f3a31f01632728cabb09d1542f84ab7b0056", bytes: 88_249_960,
        sha256: "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1", localName: "model.safetensors")

    /// SigLIP, which describes a picture so that it can be compared with words.
    package static let siglip: HubFile = HubFile(
        repository: "google/siglip-base-patch16-224", path: "model.safetensors",
        commit: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed", bytes: 812_672_320,
        sha256: "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8")

    /// OWL-ViT, which finds what a phrase names.
    package static let owlViT: HubFile = HubFile(
        repository: "google/owlvit-base-patch32", path: "model.safetensors",
        commit: "cbc355fb364588351c5d51c7f74465e8e7ec6f72", bytes: 612_983_940,
        sha256: "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b")

    /// How OWL-ViT divides words into tokens.
    package static let owlViTMerges: HubFile = HubFile(
        repository: owlViT.repository, path: "merges.txt", commit: owlViT.commit, bytes: 524_619,
        sha256: "9fd691f7c8039210e0fced15865466c65820d09b63988b0174bfe25de299051a")
}
