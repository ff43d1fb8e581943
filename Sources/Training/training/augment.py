"""Random changes that make tidy 4:3 photos look like frames of video."""

import io
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from .scene import Colour, Scene

ASPECTS = (16 / 9, 16 / 9, 16 / 9, 2.35, 4 / 3, 1, 3 / 4, 9 / 16)


def any_aspect(random: Generator) -> float:
    return float(random.choice(ASPECTS))


def any_colour(random: Generator) -> Colour:
    grey = int(random.choice([0, 255, int(random.integers(256))]))
    red, green, blue = random.integers(256, size=3).tolist()
    return (grey, grey, grey) if random.random() < 0.6 else (red, green, blue)


def crop(scene: Scene, random: Generator, smallest: float = 0.75) -> Scene:
    """A window of another shape that, if one can be found, keeps most of the label."""
    total = np.asarray(scene.label).sum()
    aspect = any_aspect(random)
    for _ in range(6):
        height = min(scene.picture.height, scene.picture.width / aspect) * random.uniform(smallest, 1)
        size = int(height * aspect), int(height)
        left, top = random.integers(np.subtract(scene.picture.size, size) + 1).tolist()
        part = scene.cropped(left, top, *size)
        if np.asarray(part.label).sum() >= 0.6 * total:
            break
    return part


def frame(scene: Scene, random: Generator) -> Scene:
    """The whole photo between bars, or somewhere on a plain backdrop."""
    aspect = any_aspect(random)
    height = max(scene.picture.height, scene.picture.width / aspect) * random.uniform(1, 1.4)
    size = round(height * aspect), round(height)
    left, top = random.integers(np.subtract(size, scene.picture.size) + 1).tolist()
    return scene.cropped(-left, -top, *size, fill=any_colour(random))


def step_back(scene: Scene, random: Generator) -> Scene:
    """Makes the subject small and off-centre by reflecting the background around it."""
    left, top, right, bottom = scene.subject_bounds()
    width, height = scene.picture.size
    aspect = float(random.choice([16 / 9, 16 / 9, 4 / 3]))
    new_height = max(height, width / aspect) * random.uniform(1.1, 1.9)
    rows = _reflected(height, top, bottom, round(new_height), random)
    columns = _reflected(width, left, right, round(new_height * aspect), random)
    picture, label = (np.asarray(part)[rows][:, columns] for part in (scene.picture, scene.label))
    return Scene(Image.fromarray(picture), Image.fromarray(label))


def _reflected(length: int, start: int, end: int, wanted: int, random: Generator) -> list[int]:
    """Indices that lengthen an axis by folding its margins, where they are wide enough."""
    has_before, has_after = start > 15, length - end > 15
    before = int(random.integers(wanted - length + 1)) if has_after else wanted - length
    before *= has_before
    after = (wanted - length - before) * has_after
    head = np.pad(np.arange(start), (before, 0), "symmetric")
    tail = np.pad(np.arange(end, length), (0, after), "symmetric")
    return [*head, *range(start, end), *tail]


def close_in(scene: Scene, random: Generator) -> Scene:
    """A window in which one of the largest faces is between a tenth and most of the height."""
    heights = scene.faces[:, 3] - scene.faces[:, 1]
    chosen = random.choice(len(heights), p=heights**3 / (heights**3).sum())
    aspect = any_aspect(random)
    most_share = min(0.95, heights[chosen] / 60)
    share = np.exp(random.uniform(np.log(min(0.14, most_share)), np.log(most_share)))
    return _window_on_face(scene, chosen, aspect, share, random)


def fill_with_face(scene: Scene, random: Generator) -> Scene:
    """A film's close-up of the largest face."""
    chosen = int(np.argmax(scene.faces[:, 3] - scene.faces[:, 1]))
    return _window_on_face(scene, chosen, any_aspect(random), random.uniform(0.5, 1.15), random)


def _window_on_face(scene: Scene, chosen: int, aspect: float, share: float, random: Generator) -> Scene:
    """A window of which the face is `share` of the shorter side, wherever there is room."""
    heights = scene.faces[:, 3] - scene.faces[:, 1]
    side = heights[chosen] / share
    height = min(side / min(aspect, 1), scene.picture.height, scene.picture.width / aspect)
    size = np.array([height * aspect, height]).astype(int)
    centre = (scene.faces[chosen, :2] + scene.faces[chosen, 2:]) / 2
    place = 0.5 + random.uniform(-0.45, 0.45, 2) * (1 - heights[chosen] / size).clip(0)
    left, top = (centre - place * size).clip(0, scene.picture.size - size).astype(int).tolist()
    return scene.cropped(left, top, int(size[0]), int(size[1]))


def degrade(scene: Scene, random: Generator) -> Scene:
    """Grey, dim, soft or compressed, each some of the time."""
    picture = scene.picture
    if random.random() < 0.15:
        picture = ImageOps.grayscale(picture).convert("RGB")
    if random.random() < 0.4:
        for enhancer in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
            picture = enhancer(picture).enhance(random.uniform(0.6, 1.25))
    if random.random() < 0.3:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.3, 2).tolist()))
    if random.random() < 0.25:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=int(random.integers(35, 85)))
        picture = Image.open(file).convert("RGB")
    return replace(scene, picture=picture)
