"""Which views of which photos the heads learn from, and the cache of their features."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image
from torch import Tensor

from . import augment, synthetic
from .backbone import Backbone, input_size
from .corpus import Corpus, PhotoSet
from .scene import Scene

GLANCE_TOKENS = 192
CLOSE_TOKENS = 768
FACE_LAYERS = 8
KERNELS = (Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.BICUBIC)

Maker = Callable[[int, Generator], Scene]


@dataclass(frozen=True, eq=False)
class Example:
    #: The photo's place in its set; views of one photo share it.
    photo: int
    taps: Tensor
    pixels: Tensor
    label: Tensor
    faces: Tensor


@dataclass(frozen=True)
class View:
    """One way of seeing each of `count` photos."""

    make: Maker
    count: int
    tokens: int = GLANCE_TOKENS
    layers: int = 10
    #: Whether the photo is also mirrored and degraded at random.
    is_varied: bool = True

    def scene(self, photo: int, random: Generator) -> Scene:
        scene = self.make(photo, random)
        kernel = KERNELS[random.integers(len(KERNELS))]
        scene = scene.resized(input_size(scene.aspect, self.tokens), kernel)
        if not self.is_varied:
            return scene
        return augment.degrade(scene.mirrored() if random.random() < 0.5 else scene, random)


def reshaped(scene: Scene, random: Generator) -> Scene:
    return augment.frame(scene, random) if random.random() < 0.1 else augment.crop(scene, random)


def gaze_views(name: str, photos: PhotoSet) -> dict[str, View]:
    def whole(photo: int, _: Generator) -> Scene:
        return photos.scene(photo, "fixations")

    count = len(photos.photos)
    return {
        name: View(whole, count, is_varied=False),
        f"{name}-mirrored": View(lambda p, r: whole(p, r).mirrored(), count, is_varied=False),
        f"{name}-reshaped": View(lambda p, r: reshaped(whole(p, r), r), count),
    }


def subject_views(photos: PhotoSet) -> dict[str, View]:
    count = len(photos.photos)

    def whole(photo: int, _: Generator) -> Scene:
        return photos.scene(photo, "masks")

    def moved(photo: int, random: Generator) -> Scene:
        change = augment.step_back if random.random() < 0.45 else reshaped
        return change(whole(photo, random), random)

    def empty(photo: int, random: Generator) -> Scene:
        return Scene.unlabelled(synthetic.background(whole(photo, random), random))

    def collage(photo: int, random: Generator) -> Scene:
        # Steps of ten keep held-out photos among themselves.
        others = (photo + 10 * random.integers(count // 10, size=random.integers(1, 4))) % count
        subjects = [whole(int(other), random) for other in others]
        return synthetic.collage(subjects, empty(photo, random).picture, random)

    return {
        "duts": View(whole, count, is_varied=False),
        "duts-moved": View(moved, count),
        "duts-empty": View(empty, 260),
        "duts-collage": View(collage, 200),
    }


def face_views(crowd: PhotoSet, coco: PhotoSet) -> dict[str, View]:
    count = len(crowd.photos)

    def whole(photo: int, _: Generator) -> Scene:
        return crowd.face_scene(photo)

    def close_up(photo: int, random: Generator) -> Scene:
        return augment.close_in(whole(photo, random), random)

    def nearer(photo: int, random: Generator) -> Scene:
        change = close_up if random.random() < 0.3 else lambda p, r: augment.crop(whole(p, r), r, 0.6)
        return change(photo, random)

    def other_things(photo: int, random: Generator) -> Scene:
        return augment.crop(coco.face_scene(photo), random, 0.6)

    return {
        "faces": View(whole, count, CLOSE_TOKENS, FACE_LAYERS, is_varied=False),
        "faces-nearer": View(nearer, count, CLOSE_TOKENS, FACE_LAYERS),
        "faces-filling": View(lambda p, r: augment.fill_with_face(whole(p, r), r), count, layers=FACE_LAYERS),
        **{f"faces-close-up-{n}": View(close_up, count, layers=FACE_LAYERS) for n in range(5)},
        "things": View(other_things, len(coco.photos), layers=FACE_LAYERS),
        "things-close": View(other_things, 80, CLOSE_TOKENS, FACE_LAYERS),
    }


def all_views(corpus: Corpus) -> dict[str, View]:
    blank = View(lambda _, r: synthetic.looked_at_in_the_middle(synthetic.backdrop(r)), 60)
    return {
        "blank": blank,
        **gaze_views("osie", corpus.osie),
        **gaze_views("crowd", corpus.crowd),
        **subject_views(corpus.duts),
        **face_views(corpus.crowd, corpus.coco),
    }


@dataclass(frozen=True)
class Library:
    """Runs the backbone over each view once, and keeps the result in `cache`."""

    views: dict[str, View]
    backbone: Backbone
    cache: Path
    seed: int

    def examples(self, *names: str) -> list[Example]:
        return [Example(**fields) for name in names for fields in torch.load(self.file(name), mmap=True)]

    def file(self, name: str) -> Path:
        file = self.cache / f"{name}-{self.seed}.pt"
        if not file.exists():
            examples = [vars(self.example(name, photo)) for photo in range(self.views[name].count)]
            torch.save(examples, file.with_suffix(".partial"))
            file.with_suffix(".partial").rename(file)
        return file

    def example(self, name: str, photo: int) -> Example:
        view = self.views[name]
        scene = view.scene(photo, np.random.default_rng([self.seed, zlib.crc32(name.encode()), photo]))
        return Example(
            photo,
            taps=self.backbone.taps(scene.picture, view.layers).half(),
            pixels=torch.from_numpy(np.array(scene.picture)),
            label=torch.from_numpy(np.array(scene.label)).half(),
            faces=torch.from_numpy(scene.faces).float(),
        )
