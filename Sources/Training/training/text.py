"""Trains the net that finds lines of text. From this folder: python -m training.text CORPUS"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from . import captioned, lettering
from .corpus import Corpus
from .export import stored
from .muon import Muon

CROP = (128, 192)
BATCH = 10
#: The rows and columns of pixels in a cell of the maps. Close lines need the finer rows.
CELL = (2, 4)


def layer(inputs: int, outputs: int, side: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, side, side if side % 2 == 0 else 1, side // 2 * (side % 2)),
                         nn.BatchNorm2d(outputs))


class TextNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """A U of three levels, from a quarter of the picture's size down. `TextFinder.swift` runs it.

    Its two maps mark the middle half of every line, and of overlaid lines alone.
    """

    def __init__(self) -> None:
        super().__init__()
        fine, middle, coarse = 16, 32, 48
        self.layers = nn.ModuleDict(
            {
                "enter": layer(16, fine, 3),
                "halve": layer(fine, middle, 2),
                "strokes": layer(middle, middle, 3),
                "quarter": layer(middle, coarse, 2),
                **{f"words{index}": layer(coarse, coarse, 3) for index in range(3)},
                "rise": layer(coarse, 4 * middle, 1),
                "merge": layer(middle, middle, 3),
            }
        )
        self.output = nn.Conv2d(middle, 2 * 8, 3, padding=1)
        nn.init.constant_(self.output.bias, -3)  # type: ignore[arg-type, unused-ignore]

    def forward(self, luma: Tensor) -> Tensor:
        def run(name: str, values: Tensor) -> Tensor:
            return functional.relu(self.layers[name](values))

        blocks = functional.pixel_unshuffle(luma / 64 - 2, 4).contiguous(memory_format=torch.channels_last)
        middle = run("strokes", run("halve", run("enter", blocks)))
        coarse = run("quarter", middle)
        for index in range(3):
            coarse = coarse + run(f"words{index}", coarse)
        middle = run("merge", middle + functional.pixel_shuffle(self.layers["rise"](coarse), 2))
        cells: Tensor = self.output(middle)
        count, _, rows, columns = cells.shape
        return cells.view(count, 2, 4, 2, rows, columns).permute(0, 1, 4, 2, 5, 3).reshape(count, 2, 4 * rows, -1)

    def tensors(self) -> dict[str, Tensor]:
        """The weights, with each normalisation folded into its convolution."""
        self.eval()
        fused = {name: fuse_conv_bn_eval(*pair.children()) for name, pair in self.layers.items()}
        return {
            f"{name}.{part}": stored(value)
            for name, convolution in {**fused, "output": self.output}.items()
            for part, value in convolution.named_parameters()
        }


def drawn(corpus: Corpus, fonts: Path, count: int, held_out: bool) -> tuple[Tensor, Tensor]:
    """Pictures and their labels, on nine in ten of the photos or on the tenth."""

    def chosen(files: list[Path]) -> list[Path]:
        return [file for index, file in enumerate(files) if (index % 10 == 0) == held_out]

    def grey(file: Path) -> Image.Image:
        return Image.open(file).convert("L")

    sets = (corpus.osie, corpus.crowd, corpus.coco, corpus.duts)
    stock = captioned.Stock(
        [grey(file) for photos in sets for file in chosen(photos.photos)],
        [(grey(f), grey(corpus.duts.folder / f"masks/{f.stem}.png")) for f in chosen(corpus.duts.photos)[:300]],
        lettering.lines(fonts, count * 2 // 3),
    )
    pictures, labels = (np.empty((count, captioned.HEIGHT, captioned.WIDTH), np.uint8) for _ in range(2))
    for index in range(count):
        frame = captioned.draw(stock)
        pictures[index], labels[index] = np.asarray(frame.picture), np.asarray(frame.label)
    return torch.from_numpy(pictures), torch.from_numpy(labels)


def maps(labels: Tensor) -> Tensor:
    return functional.avg_pool2d(torch.stack([labels > 0, labels == captioned.OVERLAY], 1).float(), CELL)


def batch(pictures: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    places = [
        (random.randrange(len(pictures)), *(slice(at := random.randint(0, a - b), at + b) for a, b in sides))
        for sides in [list(zip(pictures.shape[1:], CROP, strict=True))] * BATCH
    ]
    luma, truth = (torch.stack([whole[place] for place in places]) for whole in (pictures, labels))
    if random.random() < 0.3:
        # Mirrored writing is one more script.
        luma, truth = luma.flip(2), truth.flip(2)
    gain, lift = 0.8 + 0.25 * torch.rand(BATCH, 1, 1), 14 * torch.rand(BATCH, 1, 1) - 4
    return (luma * gain + lift).clamp(0, 255)[:, None], maps(truth)


def loss(logits: Tensor, truth: Tensor) -> Tensor:
    found = logits.sigmoid()
    dice = (2 * (found * truth).sum() + 1) / (found.sum() + truth.sum() + 1)
    return 4 * functional.binary_cross_entropy_with_logits(logits, truth) + 1 - dice


def report(net: TextNet, pictures: Tensor, labels: Tensor) -> None:
    net.eval()
    with torch.no_grad():
        found = torch.cat([net(some[:, None].float()) > 0 for some in pictures.split(4)])
    truth = maps(labels) >= 0.5
    for index, name in enumerate(("text", "overlay")):
        right = (found & truth)[:, index].sum()
        print(f"{name}: recall {right / truth[:, index].sum():.3f} precision {right / found[:, index].sum():.3f}")


def train(pictures: Tensor, labels: Tensor, steps: int) -> TextNet:
    net = TextNet().to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = Muon(net, net.layers, steps, rate=0.02, decay=0.02)
    for _ in range(steps):
        luma, truth = batch(pictures, labels)
        optimiser.lower(loss(net(luma), truth))
    return net  # type: ignore[no-any-return, unused-ignore]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.text", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that docs/model-card.md describes")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "Heads/text.safetensors")
    parser.add_argument("--pictures", type=int, default=5000)
    parser.add_argument("--steps", type=int, default=5000)
    chosen = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    random.seed(1)
    corpus = Corpus(chosen.corpus)
    net = train(*drawn(corpus, chosen.fonts, chosen.pictures, held_out=False), chosen.steps)
    chosen.output.write_bytes(save(net.tensors()))
    report(net, *drawn(corpus, chosen.fonts, 300, held_out=True))


if __name__ == "__main__":
    main()
