"""Turns how well a photo fits each label into confidences, as `Vocabulary.swift` does, and measures their curves."""

import torch
from torch import Tensor

from .labels import Label

WEIGHTS = ("constant", "fit", "besideAll", "besideBranch", "broadest")
#: Those of a label that has weights of its own.
OWN_WEIGHTS = WEIGHTS[:3]
#: The confidences at which a curve is measured.
STEPS = (torch.arange(-36, 25) / 4).sigmoid().tolist()


def under(labels: list[Label]) -> Tensor:
    """For each label, a row that marks itself and every narrower one."""
    marks = torch.zeros(len(labels), len(labels), dtype=torch.float64)
    for place, label in enumerate(labels):
        marks[list(label.lineage), place] = 1
    return marks


def terms(fits: Tensor, labels: list[Label]) -> Tensor:
    """For each photo and label, what each of WEIGHTS multiplies."""
    whole = (fits.double().exp() @ under(labels).T).log().float()
    branch = whole[:, [label.lineage[-1] for label in labels]]
    broadest = torch.tensor([float(len(label.lineage) == 1) for label in labels]).expand_as(whole)
    everything = fits.logsumexp(dim=1, keepdim=True)
    return torch.stack([torch.ones_like(whole), whole, whole - everything, whole - branch, broadest], dim=2)


def fit(inputs: Tensor, truth: Tensor) -> Tensor:
    """Logistic regression on every pair of a photo and a label whose truth is known."""
    known, shown = inputs[truth != 0], (truth[truth != 0] > 0).float()
    weights = torch.zeros(inputs.shape[-1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = torch.nn.functional.binary_cross_entropy_with_logits(known @ weights, shown, reduction="sum")
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach()


def own_terms(fits: Tensor, place: int) -> Tensor:
    """For each photo, what each of OWN_WEIGHTS multiplies for the label at `place`."""
    own = fits[:, place]
    return torch.stack([torch.ones_like(own), own, own - fits.logsumexp(dim=1)], dim=1)


def confidences(fits: Tensor, weights: Tensor, lines: dict[int, Tensor], labels: list[Label]) -> Tensor:
    """None has less than a narrower label has. `lines` holds the weights of those that have their own."""
    chances = (terms(fits, labels) @ weights).sigmoid()
    for place, line in lines.items():
        chances[:, place] = (own_terms(fits, place) @ line).sigmoid()
    for place, label in reversed(list(enumerate(labels))):
        for parent in label.lineage[1:2]:
            chances[:, parent] = torch.maximum(chances[:, parent], chances[:, place])
    return chances


def curve_of_each(labels: list[Label]) -> Tensor:
    """Few labels have enough photos for a curve of their own, so the broadest, the middle and the narrowest share."""
    parents = {place for label in labels for place in label.lineage[1:]}
    return torch.tensor([0 if len(one.lineage) == 1 else 1 if at in parents else 2 for at, one in enumerate(labels)])


def curve(chances: Tensor, truth: Tensor) -> list[dict[str, float]]:
    """Keeps the steps at which precision rises. One more error is counted than was seen, so few photos promise less."""
    right, wrong = chances[truth > 0], chances[truth < 0]
    points: list[dict[str, float]] = []
    for step in [0.0, *STEPS]:
        found, errors = int((right >= step).sum()), int((wrong >= step).sum()) + 1
        precision = round(found / (found + errors), 4)
        if not points or precision > points[-1]["precision"]:
            points.append(
                {"confidence": round(step, 6), "precision": precision, "recall": round(found / len(right), 4)}
            )
    return points
