"""Trains the network that marks a face. From this folder, after `face_teacher`: python -m training.landmarks FACES"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import export
from .face_crops import REGIONS, VERTICES, Crops, Tiles, places, standardised
from .muon import Muon
from .stage import Stage

POINTS = len(VERTICES)
BATCH = 64
#: The shares of a batch that the teacher has marked, that are faces which it could not mark, and that are no faces.
SHARES = (0.78, 0.07, 0.15)
#: A jaw's points can slide along it, and matter least.
WEIGHTS = torch.tensor([0.5 if vertex in REGIONS["faceContour"] else 1.0 for vertex in VERTICES])
UPPER, LOWER = places(82, 13, 312, 160, 158, 385, 387), places(87, 14, 317, 144, 153, 380, 373)
OUTER_CORNERS = places(33, 263)


@dataclass(frozen=True)
class Marks:
    points: Tensor
    #: The logarithm of each point's expected error.
    errors: Tensor
    yaw: Tensor
    #: Logits: that it is a face, and that it is one which the teacher could mark.
    is_face: Tensor
    is_marked: Tensor


class Marker(nn.Module):
    """`FaceMarker.swift` is its twin."""

    def __init__(self, mean: Tensor) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(Stage(16, 32, 3), Stage(32, 32, 3)),
            *(Stage(32, 64, 1, folds=True), Stage(64, 64, 3), Stage(64, 64, 3)),
            *(Stage(64, 96, 1, folds=True), Stage(96, 96, 3), Stage(96, 96, 3)),
            *(Stage(96, 96, 1, folds=True), Stage(96, 256, 1, folds=True)),
        )
        self.output = nn.Linear(256, 3 * POINTS + 3)
        nn.init.zeros_(self.output.weight)
        start = torch.cat([torch.view_as_real(mean).flatten(), torch.full((POINTS,), -3.0), torch.zeros(3)])
        self.start = nn.Buffer(start)
        # Points need finer steps than logits do.
        self.gains = nn.Buffer(torch.tensor([0.05] * 2 * POINTS + [0.3] * POINTS + [0.1, 1, 1]))

    def forward(self, pictures: Tensor) -> Marks:
        cells = functional.pixel_unshuffle(functional.pixel_unshuffle(pictures, 2), 2)
        hidden = self.body(cells.contiguous(memory_format=torch.channels_last)).flatten(1)
        values = self.output(hidden) * self.gains + self.start
        points = torch.complex(values[:, 0 : 2 * POINTS : 2], values[:, 1 : 2 * POINTS : 2])
        return Marks(points, values[:, 2 * POINTS : -3], *values[:, -3:].unbind(1))

    def tensors(self) -> dict[str, Tensor]:
        return Stage.tensors(self.body) | {
            "output.weight": self.output.weight * self.gains[:, None],
            "output.bias": self.output.bias * self.gains + self.start,
        }


def loss(marks: Marks, truth: Crops) -> Tensor:
    marked = truth.is_marked
    misses = (marks.points - truth.points)[marked]
    distances, errors = (misses + 1e-6).abs(), marks.errors[marked]
    # A mouth and an eye are read by their gaps, which are far smaller than the face.
    gaps = (misses[:, UPPER] - misses[:, LOWER]).imag.abs()
    return (
        (distances * WEIGHTS).mean()
        + 0.5 * gaps.mean()
        + 0.1 * (marks.yaw - truth.yaw)[marked].abs().mean()
        + 0.02 * (distances.detach() / errors.exp() + errors).mean()
        + 0.06 * functional.binary_cross_entropy_with_logits(marks.is_face, truth.is_face.float())
        + 0.02 * functional.binary_cross_entropy_with_logits(marks.is_marked, marked.float())
    )


def train(tiles: Tiles, steps: int, output: Path) -> Marker:
    kinds = (tiles.is_marked, tiles.is_face & ~tiles.is_marked, ~tiles.is_face)
    # A large face has truer marks, and the backs of heads are few.
    worth = torch.where(tiles.is_marked, tiles.sides.clamp(30, 80), 1) * ~tiles.is_held_out
    worth[torch.from_numpy(tiles.sources == "crowd head")] *= 3
    # EyeCrowd calls some heads faces that are all but turned away.
    worth[torch.from_numpy(tiles.sources == "crowd face") & ~tiles.is_marked] = 0
    chances = sum(share * worth * kind / (worth * kind).sum() for share, kind in zip(SHARES, kinds, strict=True))
    sample = tiles.lesson(torch.multinomial(worth * tiles.is_marked, 512))
    marker = Marker(sample.points.mean(0)).to(memory_format=torch.channels_last)
    optimiser, recent = Muon(marker, marker.body, steps, rate=0.02, decay=0.03), 0.0
    for step in range(1, steps + 1):
        crops = tiles.lesson(torch.multinomial(torch.as_tensor(chances), BATCH))
        cost = loss(marker(crops.pictures), crops)
        optimiser.lower(cost)
        recent += cost.item()
        if step % 100 == 0:
            print(f"step {step}: loss {recent / 100:.4f}", flush=True)
            recent = 0
            export.write_network(marker.tensors(), output)
    return marker.eval()


@torch.no_grad()
def report(marker: Marker, tiles: Tiles) -> None:
    """Scores the held-out tiles as rostrum marks a face: on a loose crop, and then on the close one that this gives."""
    chosen = tiles.is_held_out.nonzero()[:, 0]
    centre, arm = tiles.rough(chosen, torch.ones(len(chosen), dtype=torch.bool))
    first = marker(standardised(tiles.cut(chosen, centre, arm)))
    centre, arm = tiles.close(chosen, centre[:, None] + arm[:, None] * first.points)
    marks = marker(standardised(tiles.cut(chosen, centre, arm)))
    truth = tiles.points[chosen]
    eyes = (truth[:, OUTER_CORNERS[0]] - truth[:, OUTER_CORNERS[1]]).abs()
    errors = (centre[:, None] + arm[:, None] * marks.points - truth).abs().mean(1) / eyes
    turns = (marks.yaw - tiles.yaw[chosen]).abs().rad2deg()
    for source in sorted(set(tiles.sources)):
        within = torch.from_numpy(tiles.sources == source)[chosen]
        print(f"{source}: {(first.is_face[within] > 0).float().mean():.3f} of {within.sum()} taken for faces")
        for name, kept in (("all", within), ("60 pixels or more", within & (tiles.sides[chosen] >= 60))):
            if (marked := kept & tiles.is_marked[chosen]).any():
                print(f"  {name}, {marked.sum()}: error {errors[marked].mean():.4f}, yaw {turns[marked].mean():.1f}°")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.landmarks", description=__doc__)
    parser.add_argument("faces", type=Path, help="the folder that holds tiles.npz")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "Heads/landmarks.safetensors")
    parser.add_argument("--steps", type=int, default=2400)
    chosen = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    tiles = Tiles(chosen.faces / "tiles.npz")
    marker = train(tiles, chosen.steps, chosen.output)
    export.write_network(marker.tensors(), chosen.output)
    report(marker, tiles)


if __name__ == "__main__":
    main()
