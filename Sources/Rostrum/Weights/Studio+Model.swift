extension Studio {
    /// A model whose weights are fetched when a call first needs them. More may be added.
    public struct Model: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The model's name, such as `saliency`.
        public let description: String
        /// The weights come first.
        package let files: [HubFile]

        /// What the learned engine runs on.
        public static let saliency: Model = Model(description: "saliency", files: [.dinov2Small])
        /// What classifies pictures.
        public static let classification: Model = Model(description: "classification", files: [.siglip])
        /// What finds a thing by a phrase.
        public static let phrases: Model = Model(description: "phrases", files: [.owlViT, .owlViTMerges])

        /// Every model.
        public static let allCases: [Model] = [.saliency, .classification, .phrases]

        /// The size of its download.
        public var bytes: Int { files.map(\.bytes).reduce(0, +) }
    }
}
