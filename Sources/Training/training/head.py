"""The one shape that every head has. `Head.swift` runs it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .backbone import TAP_WIDTH
from .views import Example


class Head(nn.Module):  # type: ignore[misc, unused-ignore]
    """Turns the first `taps` taps into `maps` maps with `scale` x `scale` cells for each patch."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, taps: int, width: int, maps: int, scale: int, dropout: float, blocks: int = 2) -> None:
        super().__init__()
        self.scale = scale
        self.register_buffer("mean", torch.zeros(taps * TAP_WIDTH))
        self.register_buffer("deviation", torch.ones(taps * TAP_WIDTH))
        self.project = nn.Linear(taps * TAP_WIDTH, width)
        self.context = nn.ModuleList(nn.Linear(width, width) for _ in range(blocks))
        self.local = nn.ModuleList(nn.Conv2d(width, width, 3, padding=1, bias=False) for _ in range(blocks))
        self.output = nn.Conv2d(width, maps * scale**2, 1)
        # Drawing a fresh dropout mask would cost more than the head, so masks are cut from this.
        self.masks = functional.dropout(torch.ones(1 << 23), dropout)

    def standardise(self, examples: list[Example]) -> None:
        sample = examples[:: len(examples) // 100 + 1]
        patches = torch.cat([e.taps[..., : len(self.mean)].flatten(0, 1) for e in sample]).float()
        self.deviation, self.mean = torch.std_mean(patches, 0)

    def forward(self, taps: Tensor) -> Tensor:
        inputs = taps[..., : len(self.mean)].float().sub_(self.mean)
        if self.training:
            start = int(torch.randint(len(self.masks) - inputs.numel(), ()))
            inputs *= self.masks[start : start + inputs.numel()].view_as(inputs)
        hidden = functional.linear(inputs, self.project.weight / self.deviation, self.project.bias)
        hidden = functional.gelu(hidden).permute(0, 3, 1, 2)
        for context, local in zip(self.context, self.local, strict=True):
            whole = context(hidden.mean((2, 3)))[..., None, None]
            hidden = hidden + functional.gelu(local(hidden) + whole)
        return functional.pixel_shuffle(self.output(hidden), self.scale)

    def tensors(self) -> dict[str, Tensor]:
        """The weights, with the standardising folded into the first layer."""
        tensors = {name: value.detach() for name, value in self.named_parameters()}
        tensors["project.weight"] = (tensors["project.weight"] / self.deviation).half().float()
        tensors["project.bias"] = tensors["project.bias"] - tensors["project.weight"] @ self.mean
        return tensors
