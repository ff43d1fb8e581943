"""A picture with its labels, and the changes that move both together."""

from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Floats: TypeAlias = NDArray[np.float64]
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Scene:
    picture: Image.Image
    #: Fixations, the subject's mask, or people with no labelled face: floats, the picture's size.
    label: Image.Image
    #: One row of left, top, right and bottom, in pixels, for each face.
    faces: Floats = field(default_factory=lambda: np.zeros((0, 4)))

    @classmethod
    def unlabelled(cls, picture: Image.Image) -> Self:
        return cls(picture, Image.new("F", picture.size))

    @property
    def aspect(self) -> float:
        return float(self.picture.width / self.picture.height)

    def mirrored(self) -> Self:
        faces = self.faces.copy()
        faces[:, [0, 2]] = self.picture.width - self.faces[:, [2, 0]]
        picture, label = ImageOps.mirror(self.picture), ImageOps.mirror(self.label)
        return replace(self, picture=picture, label=label, faces=faces)

    def cropped(self, left: int, top: int, width: int, height: int, fill: Colour = (0, 0, 0)) -> Self:
        """The part in a window, which may reach past the picture's edges."""
        picture = Image.new("RGB", (width, height), fill)
        picture.paste(self.picture, (-left, -top))
        label = self.label.crop((left, top, left + width, top + height))
        return replace(self, picture=picture, label=label, faces=self.faces - [left, top] * 2)

    def resized(self, size: tuple[int, int], kernel: Image.Resampling) -> Self:
        scale = np.tile(np.divide(size, self.picture.size), 2)
        picture, label = self.picture.resize(size, kernel), self.label.resize(size, Image.Resampling.BILINEAR)
        return replace(self, picture=picture, label=label, faces=self.faces * scale)

    def subject_bounds(self) -> tuple[int, int, int, int]:
        solid = Image.fromarray(np.asarray(self.label) > 0.5)
        return solid.getbbox() or (0, 0, *self.picture.size)
