import CNetwork

// The pretrained models, as their configurations and tensors on the hub describe them.

extension PictureTower.Description {
    /// facebook/dinov2-small.
    package static let dinov2Small: Self = Self(
        encoder: Encoder.Description(
            prefix: "", names: .dinov2, width: 384, gelu: .exact, epsilon: 1e-6, finalNorm: "layernorm"),
        patch: 14, side: 37, colours: rostrum_imagenet_colours, projection: "embeddings.patch_embeddings.projection",
        positions: "embeddings.position_embeddings", classToken: "embeddings.cls_token")

    /// The picture half of google/siglip-base-patch16-224.
    package static let siglip: Self = Self(
        encoder: Encoder.Description(
            prefix: "vision_model.", names: .clip, width: 768, gelu: .tanh, epsilon: 1e-6, finalNorm: "post_layernorm"),
        patch: 16, side: 14, colours: RostrumColours(means: (0.5, 0.5, 0.5), deviations: (0.5, 0.5, 0.5)),
        projection: "embeddings.patch_embedding", positions: "embeddings.position_embedding.weight", pooling: "head.")

    /// The picture half of google/owlvit-base-patch32.
    package static let owlViT: Self = Self(
        encoder: Encoder.Description(
            prefix: "owlvit.vision_model.", names: .clip, width: 768, gelu: .quick, epsilon: 1e-5,
            finalNorm: "post_layernorm"),
        patch: 32, side: 24,
        colours: RostrumColours(
            means: (0.48145466, 0.4578275, 0.40821073), deviations: (0.26862954, 0.26130258, 0.27577711)),
        projection: "embeddings.patch_embedding", positions: "embeddings.position_embedding.weight",
        classToken: "embeddings.class_embedding", firstNorm: "pre_layernorm")
}

extension TextTower.Description {
    /// The text half of google/owlvit-base-patch32.
    package static let owlViT: Self = Self(
        encoder: Encoder.Description(
            prefix: "owlvit.text_model.", names: .clip, width: 512, gelu: .quick, epsilon: 1e-5, isCausal: true,
            finalNorm: "final_layer_norm"),
        vocabulary: 49408, longest: 16, words: "embeddings.token_embedding.weight",
        positions: "embeddings.position_embedding.weight", projection: "owlvit.text_projection")
}

extension Encoder.Names {
    fileprivate static let dinov2 = Self(
        layer: "encoder.layer.", norms: ("norm1", "norm2"),
        projections: ["query", "key", "value"].map { "attention.attention." + $0 }, mix: "attention.output.dense",
        scales: ("layer_scale1.lambda1", "layer_scale2.lambda1"))

    fileprivate static let clip = Self(
        layer: "encoder.layers.", norms: ("layer_norm1", "layer_norm2"),
        projections: ["q_proj", "k_proj", "v_proj"].map { "self_attn." + $0 }, mix: "self_attn.out_proj")
}
