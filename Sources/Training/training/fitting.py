"""The loop that fits any head."""

from collections import defaultdict
from collections.abc import Callable

import torch
from torch import Tensor, nn

from .views import Example

Loss = Callable[[list[Example]], Tensor]

BATCH_PATCHES = 1536


def stacked_taps(batch: list[Example]) -> Tensor:
    return torch.stack([example.taps for example in batch])


def stacked_labels(batch: list[Example]) -> Tensor:
    return torch.stack([example.label for example in batch])[:, None].float()


def batches(examples: list[Example]) -> list[list[Example]]:
    """Shuffled batches of about `BATCH_PATCHES` patches, each of pictures of one shape."""
    shapes = defaultdict(list)
    for index in torch.randperm(len(examples)).tolist():
        shapes[examples[index].taps.shape].append(examples[index])
    groups = []
    for (rows, columns, _), alike in shapes.items():
        size = round(BATCH_PATCHES / (rows * columns))
        groups += [alike[start : start + size] for start in range(0, len(alike), size)]
    return [groups[index] for index in torch.randperm(len(groups)).tolist()]


class Optimiser:
    """AdamW for `steps` steps, at a rate that rises to `rate` and falls again."""

    def __init__(self, model: nn.Module, steps: int, rate: float, decay: float) -> None:
        self.model = model
        self.adam = torch.optim.AdamW(model.parameters(), weight_decay=decay, fused=True)
        self.schedule = torch.optim.lr_scheduler.OneCycleLR(self.adam, rate, steps, pct_start=0.15)

    def lower(self, loss: Tensor) -> None:
        self.adam.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.model.parameters(), 2)
        self.adam.step()
        self.schedule.step()


def fit(model: nn.Module, loss: Loss, examples: list[Example], epochs: int, decay: float) -> None:
    steps = [batch for _ in range(epochs) for batch in batches(examples)]
    optimiser = Optimiser(model, len(steps), rate=2e-3, decay=decay)
    model.train()
    for batch in steps:
        # A short batch of a rare shape counts for less.
        fullness = len(batch) * batch[0].taps[..., 0].numel() / BATCH_PATCHES
        optimiser.lower(loss(batch) * fullness)
    model.eval()
