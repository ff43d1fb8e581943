"""Where people look."""

import torch
from torch import Tensor
from torch.nn import functional

from .fitting import fit, stacked_labels, stacked_taps
from .head import Head
from .views import Example

VIEWS = ("osie", "osie-mirrored", "osie-reshaped", "crowd", "crowd-reshaped", "blank")
#: About one degree of view, in cells of the map.
BLUR = 1.92


def blurred(points: Tensor) -> Tensor:
    def kernel(length: int) -> Tensor:
        places = torch.arange(length)
        return torch.exp(-0.5 * ((places[:, None] - places) / BLUR) ** 2)

    return kernel(points.shape[-2]) @ points @ kernel(points.shape[-1])


def standard(maps: Tensor) -> Tensor:
    return (maps - maps.mean(1, keepdim=True)) / (maps.std(1, keepdim=True) + 1e-9)


def agreement(head: Head, batch: list[Example]) -> dict[str, Tensor]:
    logits = head(stacked_taps(batch))
    points = functional.interpolate(stacked_labels(batch), logits.shape[2:], mode="area")
    density = functional.normalize(blurred(points).flatten(1), 1)
    heat = standard(logits.flatten(1).softmax(1))
    return {
        "entropy": functional.cross_entropy(logits.flatten(1), density),
        "cc": (heat * standard(density)).mean(),
        "nss": (heat * functional.normalize(points.flatten(1), 1)).sum(1).mean(),
    }


def train(examples: list[Example]) -> Head:
    head = Head(taps=4, width=48, maps=1, scale=4, dropout=0.5)
    head.standardise(examples)

    def loss(batch: list[Example]) -> Tensor:
        scores = agreement(head, batch)
        return scores["entropy"] - 0.5 * scores["cc"] - 0.03 * scores["nss"]

    fit(head, loss, examples, epochs=8, decay=0.5)
    return head
