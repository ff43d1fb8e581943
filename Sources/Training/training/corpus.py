"""Reads the photo sets that are marked for training."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .scene import Floats, Scene

#: The rest of `crowd-train` is kept for testing faces.
CROWD_PHOTOS = 200
#: The place in `crowd-train` of a photo whose boxes belong to another.
MISLABELLED_CROWD = 119


@dataclass(frozen=True)
class PhotoSet:
    folder: Path
    limit: int | None = None

    @cached_property
    def photos(self) -> list[Path]:
        photos = sorted((self.folder / "images").glob("*.jpg"))[: self.limit]
        if not photos:
            raise SystemExit(f"There are no photos in {self.folder / 'images'}.")
        return photos

    @cached_property
    def annotations(self) -> dict[str, list[dict[str, object]]]:
        return dict(json.loads((self.folder / "boxes.json").read_bytes()))

    def picture(self, index: int) -> Image.Image:
        return Image.open(self.photos[index]).convert("RGB")

    def scene(self, index: int, labels: str) -> Scene:
        """A photo with its map from the folder `labels`."""
        label = Image.open(self.folder / labels / f"{self.photos[index].stem}.png").convert("L")
        return Scene(self.picture(index), Image.fromarray(np.asarray(label, np.float32) / 255))

    def face_scene(self, index: int) -> Scene:
        """A photo with its faces. Its label marks heads seen from behind, and whole people."""
        picture = self.picture(index)
        unknown = Image.new("F", picture.size)
        for box in self.boxes(index, picture.size, {"head", "person"}):
            ImageDraw.Draw(unknown).rectangle(box.tolist(), fill=1)
        return Scene(picture, unknown, self.boxes(index, picture.size, {"face"}))

    def boxes(self, index: int, size: tuple[int, int], labels: set[str]) -> Floats:
        entries = self.annotations[self.photos[index].name]
        boxes = np.array([e["box"] for e in entries if e["label"] in labels], float).reshape(-1, 4)
        corners: Floats = np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]) * np.tile(size, 2)
        return corners


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.osie = PhotoSet(folder / "photos/osie-train")
        self.crowd = PhotoSet(folder / "photos/crowd-train", CROWD_PHOTOS)
        self.duts = PhotoSet(folder / "photos/duts-train")
        self.coco = PhotoSet(folder / "photos/coco")
