"""What is foreground."""

from torch import Tensor
from torch.nn import functional

from .fitting import fit, stacked_labels, stacked_taps
from .head import Head
from .views import Example

VIEWS = ("duts", "duts-moved", "duts-empty", "duts-collage")


def overlap(found: Tensor, truth: Tensor, slack: float) -> Tensor:
    """Intersection over union. `slack`, a share of the picture, gives an empty mask a score."""
    both = (found * truth).mean((1, 2, 3))
    return ((both + slack) / ((found + truth).mean((1, 2, 3)) - both + slack)).mean()


def mask_loss(logits: Tensor, masks: Tensor) -> Tensor:
    truth = functional.interpolate(masks, logits.shape[2:], mode="area")
    entropy = functional.binary_cross_entropy_with_logits(logits, truth)
    return entropy + 1 - overlap(logits.sigmoid(), truth, slack=0.003)


def agreement(head: Head, batch: list[Example]) -> dict[str, Tensor]:
    masks = stacked_labels(batch)
    soft = functional.interpolate(head(stacked_taps(batch)).sigmoid(), masks.shape[2:], mode="bilinear")
    return {"iou": overlap(soft.round(), masks.round(), 1e-9), "mae": (soft - masks).abs().mean()}


def train(examples: list[Example]) -> Head:
    head = Head(taps=4, width=64, maps=1, scale=4, dropout=0.2, blocks=3)
    head.standardise(examples)

    def loss(batch: list[Example]) -> Tensor:
        return mask_loss(head(stacked_taps(batch)), stacked_labels(batch))

    fit(head, loss, examples, epochs=8, decay=0.2)
    return head
