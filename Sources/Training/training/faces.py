"""Faces: each cell says how near it is to a face's centre, and where that face's box is."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from .backbone import PATCH
from .fitting import fit, stacked_taps
from .head import Head
from .views import Example

VIEWS = (
    "faces",
    "faces-nearer",
    "faces-filling",
    *(f"faces-close-up-{n}" for n in range(5)),
    "things",
    "things-close",
)
THRESHOLD = 0.42
SCALE = 2
CELL = PATCH // SCALE


def cell_centres(rows: int, columns: int) -> Tensor:
    y, x = torch.meshgrid(torch.arange(rows), torch.arange(columns), indexing="ij")
    return (torch.stack([x, y], -1).flatten(0, 1) + 0.5) * CELL


def boxes(maps: Tensor) -> Tensor:
    """Each cell's box in pixels, from its offset (in box sizes) and log size (in patches)."""
    cells = maps.flatten(-2).mT
    size = cells[..., 3:].clamp(max=5).exp() * PATCH
    centre = cell_centres(*maps.shape[-2:]) + cells[..., 1:3] * size
    return torch.cat([centre - size / 2, centre + size / 2], -1)


def overlap(one: Tensor, other: Tensor) -> Tensor:
    def area(box: Tensor) -> Tensor:
        return (box[..., 2:] - box[..., :2]).clamp(min=0).prod(-1)

    both = area(torch.cat([one.maximum(other)[..., :2], one.minimum(other)[..., 2:]], -1))
    return both / (area(one) + area(other) - both + 1e-6)


def corner(example: Example) -> Tensor:
    return torch.tensor(example.label.shape[::-1])


def visible(example: Example) -> tuple[Tensor, Tensor]:
    """The part of each face that is in the picture, and its share of the whole."""
    parts = example.faces.clamp(min=0).minimum(corner(example).repeat(2))
    return parts, overlap(parts, example.faces)


@cache
def targets(example: Example) -> Tensor:
    """For each cell: its heat, its weight for heat, its weight for the box, and the box."""
    height, width = example.label.shape
    centres = cell_centres(height // CELL, width // CELL)
    # Where faces are labelled, a marked head is seen from behind. Elsewhere a person may show a face.
    is_marked = functional.avg_pool2d(example.label[None].float(), CELL).flatten() >= 0.5
    known = ~is_marked | (len(example.faces) > 0)
    faces, shown = visible(example)
    faces, shown = faces[shown > 0.1], shown[shown > 0.1]
    if not len(faces):
        return functional.pad(known[:, None].float(), (1, 5))
    sizes = faces[:, 2:] - faces[:, :2]
    offsets = (centres[:, None] - (faces[:, :2] + faces[:, 2:]) / 2) / (0.2 * sizes).clamp(min=3.5)
    bells = torch.exp(-0.5 * offsets.square().sum(-1))
    heat, nearest = (bells / bells.amax(0)).max(1)
    is_near = heat > 0.1
    is_clear = ((shown > 0.5) & (sizes[:, 1] > 8))[nearest]
    # Without this, one large face would outweigh a crowd.
    balance = (4 / bells.sum(0)).sqrt().clamp(max=1)[nearest]
    weight = torch.where(is_near, is_clear * balance, known)
    return torch.column_stack([heat, weight, heat * is_near * weight, faces[nearest]])


def loss(head: Head, batch: list[Example]) -> Tensor:
    maps = head(stacked_taps(batch))
    wanted = torch.stack([targets(example) for example in batch])
    heat, heat_weight, box_weight = wanted[..., :3].unbind(-1)
    logits, found, truth = maps[:, 0].flatten(1), boxes(maps), wanted[..., 3:]
    entropy = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    focal = entropy * (logits.sigmoid() - heat).square()
    error = (found - truth).abs().mean(-1) / (truth[..., 3] - truth[..., 1]).clamp(min=CELL)
    total: Tensor = (4 * focal * heat_weight + error * box_weight).sum()
    return total / (box_weight.sum() + 100)


def detect(maps: Tensor) -> Tensor:
    """The same choice as `FaceDecoder.swift` makes."""
    heat, order = maps[0].flatten().sigmoid().sort(descending=True)
    candidates, heat = boxes(maps)[order][heat > 0.2], heat[heat > 0.2]
    found = [torch.zeros(0, 4)]
    while len(heat) and heat[0] >= THRESHOLD:
        shared = overlap(candidates, candidates[0])
        votes = heat * (shared > 0.5)
        found.append((votes @ candidates / votes.sum())[None])
        candidates, heat = candidates[shared < 0.3], heat[shared < 0.3]
    return torch.cat(found)


def agreement(head: Head, batch: list[Example]) -> dict[str, Tensor]:
    """Counts of faces at least a twentieth of the picture's height."""
    (example,) = batch
    found, least = detect(head(stacked_taps(batch))[0]), len(example.label) / 20
    matches = overlap(visible(example)[0][:, None], found) >= 0.4
    counts = (example.faces[:, 3] - example.faces[:, 1] >= least) & (visible(example)[1] > 0.5)
    middles = ((found[:, :2] + found[:, 2:]) / 2).clamp(min=0).minimum(corner(example) - 1).long()
    found_counts = (found[:, 3] - found[:, 1] >= least) & (example.label[middles[:, 1], middles[:, 0]] < 0.5)
    return {
        "found": (matches.any(1) & counts).sum(),
        "missed": (~matches.any(1) & counts).sum(),
        "false": (~matches.any(0) & found_counts).sum(),
    }


def train(examples: list[Example]) -> Head:
    head = Head(taps=3, width=64, maps=5, scale=SCALE, dropout=0.15)
    head.standardise(examples)
    fit(head, lambda batch: loss(head, batch), examples, epochs=10, decay=0.1)
    return head
