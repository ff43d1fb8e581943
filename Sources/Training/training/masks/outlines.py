"""Reads the photos whose people and things have been outlined."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from scipy.io import loadmat

PERSON = 1
#: Polygons are drawn this many times too large, and then shrunk, for smooth edges.
SMOOTHING = 2


@dataclass(frozen=True)
class Outline:
    """One of COCO's annotations."""

    fields: dict[str, Any]

    @property
    def is_person(self) -> bool:
        return bool(self.fields["category_id"] == PERSON)

    @property
    def is_crowd(self) -> bool:
        return bool(self.fields["iscrowd"])

    @property
    def corners(self) -> tuple[float, float, float, float]:
        x, y, width, height = self.fields["bbox"]
        return x, y, x + width, y + height

    def draw(self, mask: Image.Image) -> None:
        shape = self.fields["segmentation"]
        if self.is_crowd:
            runs = np.repeat(np.arange(len(shape["counts"])) % 2 == 1, shape["counts"])
            mask.paste(255, mask=Image.fromarray(runs.reshape(shape["size"], order="F")).resize(mask.size))
        else:
            for polygon in shape:
                ImageDraw.Draw(mask).polygon([SMOOTHING * value - 0.5 for value in polygon], fill=255)


@dataclass(frozen=True)
class CocoPhoto:
    file: Path
    size: tuple[int, int]
    outlines: list[Outline]

    @property
    def is_for_testing(self) -> bool:
        """The object head has seen the lowest numbers, which are the ones in the small copies of COCO."""
        number = int(self.file.stem)
        return number % 4 == 0 and number > 13_000

    @property
    def people(self) -> list[Outline]:
        return [outline for outline in self.outlines if outline.is_person]

    def picture(self) -> Image.Image:
        return Image.open(self.file).convert("RGB")

    def mask(self, outlines: list[Outline]) -> Image.Image:
        mask = Image.new("L", (SMOOTHING * self.size[0], SMOOTHING * self.size[1]))
        for outline in outlines:
            outline.draw(mask)
        return mask.reduce(SMOOTHING)


@dataclass(frozen=True)
class StreetPhoto:
    """A photo of Clothing Co-Parsing. Only its main person is outlined."""

    file: Path
    labels: Path

    @property
    def is_for_testing(self) -> bool:
        return int(self.file.stem) % 10 == 0

    def picture(self) -> Image.Image:
        return Image.open(self.file).convert("RGB")

    def mask(self) -> Image.Image:
        return Image.fromarray(loadmat(self.labels)["groundtruth"] > 0).convert("L")


def coco_photos(folder: Path) -> list[CocoPhoto]:
    """Every photo under `folder` that an `instances_*.json` there describes, once."""
    files = {file.name: file for file in sorted(folder.rglob("*.jpg"))}
    photos = {}
    for listing in sorted(folder.rglob("instances_*.json")):
        content = json.loads(listing.read_bytes())
        outlines = defaultdict(list)
        for fields in content["annotations"]:
            outlines[fields["image_id"]].append(Outline(fields))
        for image in content["images"]:
            name = image["file_name"]
            photos[name] = CocoPhoto(files[name], (image["width"], image["height"]), outlines[image["id"]])
    return [photos[name] for name in sorted(photos)]


def street_photos(folder: Path) -> list[StreetPhoto]:
    labels = sorted((folder / "annotations/pixel-level").glob("*.mat"))
    return [StreetPhoto(folder / "photos" / f"{file.stem}.jpg", file) for file in labels]
