"""Moves a coarse mask's edges onto the photo's. `EdgeRefiner.swift` runs it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .backbone import normalised
from .fitting import Optimiser
from .head import Head
from .objectness import overlap
from .views import Example

VIEWS = ("duts", "duts-collage")
CROP = 64
BATCH = 16
STEPS = 2000


class Refiner(nn.Module):  # type: ignore[misc, unused-ignore]
    """A U of two levels, at a half and a quarter of the picture's size."""

    def __init__(self) -> None:
        super().__init__()
        fine, coarse = 16, 32
        self.enter = nn.Conv2d(16, fine, 3, padding=1)
        self.down = nn.Conv2d(4 * fine, coarse, 1)
        self.middle = nn.ModuleList(nn.Conv2d(coarse, coarse, 3, padding=1) for _ in range(3))
        self.up = nn.Conv2d(coarse, 4 * fine, 1)
        self.merge = nn.Conv2d(fine, fine, 3, padding=1)
        self.output = nn.Conv2d(fine, 4, 3, padding=1)

    def forward(self, colours: Tensor, logits: Tensor) -> Tensor:
        inputs = torch.cat([colours, 2 * torch.tanh(logits / 4)], 1)
        halved = functional.pixel_unshuffle(inputs, 2).contiguous(memory_format=torch.channels_last)
        fine = functional.gelu(self.enter(halved))
        coarse = functional.gelu(self.down(functional.pixel_unshuffle(fine, 2)))
        for layer in self.middle:
            coarse = coarse + functional.gelu(layer(coarse))
        fine = fine + functional.pixel_shuffle(self.up(coarse), 2)
        fine = functional.gelu(self.merge(fine))
        return logits + 4 * functional.pixel_shuffle(self.output(fine), 2)

    def tensors(self) -> dict[str, Tensor]:
        return {name: value.detach() for name, value in self.named_parameters()}


def layers(objectness: Head, example: Example) -> Tensor:
    """The colours, the coarse logits and the true mask, as five layers of one picture."""
    logits = functional.interpolate(objectness(example.taps[None]).detach(), example.label.shape, mode="bilinear")
    return torch.cat([normalised(example.pixels), logits[0], example.label[None]]).half()


def outline(mask: Tensor) -> Tensor:
    """Rows and columns of some pixels on the mask's edge."""
    return ((mask[::3, ::3] - 0.5).abs() < 0.4).nonzero() * 3


def edge_crop(picture: Tensor, places: Tensor) -> Tensor:
    """A square near the edge, turned and recoloured at random, since edges know no up or hue."""
    place = places[torch.randint(len(places), ())] - CROP // 2 + torch.randint(-16, 17, (2,))
    top, left = place.clamp(min=0).minimum(torch.tensor(picture.shape[1:]) - CROP).tolist()
    crop = picture[[*torch.randperm(3).tolist(), 3, 4], top : top + CROP, left : left + CROP]
    return crop.rot90(int(torch.randint(4, ())), (1, 2))


def loss(logits: Tensor, truth: Tensor) -> Tensor:
    # Far from the true edge, a wrong pixel is the coarse mask's fault and cannot be mended here.
    near = functional.avg_pool2d(truth, 12, stride=4, padding=4, count_include_pad=False)
    near = functional.interpolate(near, scale_factor=4)
    entropy = functional.binary_cross_entropy_with_logits(logits, truth, 0.25 + 4 * near * (1 - near))
    return entropy + 0.5 * (1 - overlap(logits.sigmoid(), truth, slack=0.01))


def train(objectness: Head, examples: list[Example]) -> Refiner:
    pictures = [(layers(objectness, e), outline(e.label)) for e in examples if len(outline(e.label))]
    refiner = Refiner()
    optimiser = Optimiser(refiner, STEPS, rate=5e-3, decay=0.01)
    for _ in range(STEPS):
        chosen = torch.randint(len(pictures), (BATCH,)).tolist()
        crops = torch.stack([edge_crop(*pictures[index]) for index in chosen]).float()
        optimiser.lower(loss(refiner(crops[:, :3], crops[:, 3:4]), crops[:, 4:]))
    return refiner
