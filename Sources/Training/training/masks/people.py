"""Where people are, and which of them a view frames."""

import torch
from torch import Tensor
from torch.nn import functional

from ..fitting import fit, stacked_taps
from ..head import Head
from ..objectness import mask_loss
from ..views import Example

ANYONE, FRAMED, UNKNOWN = slice(0, 1), slice(1, 2), slice(2, 3)


def masks(batch: list[Example]) -> Tensor:
    return torch.stack([example.label for example in batch]).movedim(-1, 1).float() / 255


def train(examples: list[Example]) -> Head:
    head = Head(taps=4, width=64, maps=2, scale=4, dropout=0.15, blocks=4)
    head.standardise(examples)

    def loss(batch: list[Example]) -> Tensor:
        logits = head(stacked_taps(batch))
        truth = functional.avg_pool2d(masks(batch), 2)
        is_unknown = functional.interpolate(truth[:, UNKNOWN], logits.shape[2:], mode="area") > 0.5
        total = mask_loss(logits[:, ANYONE].masked_fill(is_unknown, -20), truth[:, ANYONE])
        # A whole scene frames nobody in particular, and says nothing of the second map.
        frames = truth[:, FRAMED].flatten(1).any(1) | ~truth[:, ANYONE].flatten(1).any(1)
        return total + 0.7 * mask_loss(logits[frames, FRAMED], truth[frames, FRAMED]) if frames.any() else total

    fit(head, loss, examples, epochs=8, decay=0.2)
    return head
