"""DINOv2-small, giving the same taps as `Backbone.swift`."""

import math
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

PATCH = 14
WIDTH = 384
ATTENTION_HEADS = 6
TAP_LAYERS = (4, 6, 8, 10)
TAP_WIDTH = WIDTH + ATTENTION_HEADS
EPSILON = 1e-6


def input_size(aspect: float, tokens: int) -> tuple[int, int]:
    """The size in pixels that has about `tokens` whole patches in the given shape."""
    columns, rows = math.sqrt(tokens * aspect), math.sqrt(tokens / aspect)
    return PATCH * int(columns + 0.5), PATCH * int(rows + 0.5)


def normalised(pixels: Tensor) -> Tensor:
    """Bytes with the colours last, as ImageNet's standard scores with the colours first."""
    mean, deviation = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])
    return ((pixels / 255 - mean) / deviation).movedim(-1, -3)


class Backbone:
    def __init__(self, weights: Path) -> None:
        self.weights = load_file(weights)
        self.positions: dict[tuple[int, int], Tensor] = {}
        # oneDNN's products are faster than the default ones on processors that are not Intel's.
        self.matrices = {
            name: torch.ops.mkldnn._reorder_linear_weight(weight, 193)
            for name, weight in self.weights.items()
            if weight.dim() == 2
        }

    def taps(self, picture: Image.Image, layers: int) -> Tensor:
        """Rows x columns x channels. Each tap is a patch's features, then the log of how much
        more than its share each head of the class token attends to it."""
        rows, columns = picture.height // PATCH, picture.width // PATCH
        tokens = self.embed(torch.from_numpy(np.array(picture)))
        taps = []
        for layer in range(layers):
            tokens, attention = self.encode(tokens, f"encoder.layer.{layer}.")
            if layer + 1 in TAP_LAYERS:
                taps.append(functional.layer_norm(tokens[1:], [WIDTH], eps=EPSILON))
                taps.append(torch.log(attention[:, 1:].T * len(tokens) + 1e-3))
        return torch.cat(taps, 1).reshape(rows, columns, -1)

    def embed(self, pixels: Tensor) -> Tensor:
        name = "embeddings.patch_embeddings.projection."
        patches = functional.conv2d(
            normalised(pixels), self.weights[name + "weight"], self.weights[name + "bias"], PATCH
        )
        tokens = torch.cat([self.weights["embeddings.cls_token"][0], patches.flatten(1).T])
        return tokens + self.position_grid(patches.shape[1], patches.shape[2])

    def position_grid(self, rows: int, columns: int) -> Tensor:
        if (rows, columns) not in self.positions:
            stored = self.weights["embeddings.position_embeddings"][0]
            grid = stored[1:].T.reshape(1, WIDTH, 37, 37)
            resized = functional.interpolate(grid, (rows, columns), mode="bicubic")
            self.positions[rows, columns] = torch.cat([stored[:1], resized[0].flatten(1).T])
        return self.positions[rows, columns]

    def encode(self, tokens: Tensor, layer: str) -> tuple[Tensor, Tensor]:
        """One layer's output, and its class token's attention."""
        normed = self.norm(tokens, layer + "norm1")
        query, key, value = (
            self.linear(normed, layer + "attention.attention." + part)
            .reshape(1, len(tokens), ATTENTION_HEADS, -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attention = (query[0, :, :1] @ key[0].mT / math.sqrt(key.shape[-1])).softmax(-1)[:, 0]
        mixed = functional.scaled_dot_product_attention(query, key, value)[0]
        mixed = self.linear(mixed.transpose(0, 1).flatten(1), layer + "attention.output.dense")
        tokens = tokens + mixed * self.weights[layer + "layer_scale1.lambda1"]
        hidden = self.linear(self.norm(tokens, layer + "norm2"), layer + "mlp.fc1")
        hidden = self.linear(functional.gelu(hidden), layer + "mlp.fc2")
        return tokens + hidden * self.weights[layer + "layer_scale2.lambda1"], attention

    def norm(self, tokens: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[name + ".weight"], self.weights[name + ".bias"]
        return functional.layer_norm(tokens, [WIDTH], weight, bias, EPSILON)

    def linear(self, tokens: Tensor, name: str) -> Tensor:
        weight, bias = self.matrices[name + ".weight"], self.weights[name + ".bias"]
        product: Tensor = torch.ops.mkldnn._linear_pointwise(tokens, weight, bias, "none", [], "")
        return product
