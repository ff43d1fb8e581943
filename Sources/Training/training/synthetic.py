"""Made-up pictures: ones with no subject, and cut-out subjects on a backdrop."""

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageOps

from .augment import any_aspect, any_colour
from .scene import Scene


def backdrop(random: Generator) -> Image.Image:
    """A plain colour, a gradient, noise, clouds, stripes or checks."""
    height = 240
    width = int(height * any_aspect(random))
    y, x = np.mgrid[:height, :width]
    angle, period = random.uniform(0, 2 * np.pi), random.uniform(6, 50)
    along = x * np.cos(angle) + y * np.sin(angle)
    grain = int(random.choice([1, 1, 2, 4, 12, 30]))
    speckle = random.integers(256, size=(height // grain, width // grain, 3), dtype=np.uint8)
    noise = Image.fromarray(speckle).resize((width, height), Image.Resampling.BICUBIC)
    shades = [
        np.zeros_like(along),
        np.zeros_like(along),
        (along - along.min()) / np.ptp(along),
        np.asarray(noise)[..., 0] / 255,
        along // period % 2,
        (x // period + y // period) % 2,
    ]
    kind = int(random.integers(len(shades) + 1))
    if kind == len(shades):
        return noise
    shade = Image.fromarray((shades[kind] * 255).astype(np.uint8))
    return ImageOps.colorize(shade, any_colour(random), any_colour(random))


def background(scene: Scene, random: Generator) -> Image.Image:
    """The largest strip beside the subject, or a backdrop if that is too narrow to be a picture."""
    left, top, right, bottom = scene.subject_bounds()
    width, height = scene.picture.size
    strips = [(0, 0, left, height), (right, 0, width, height), (0, 0, width, top), (0, bottom, width, height)]
    strip = max((scene.picture.crop(box) for box in strips), key=lambda part: min(part.size))
    if min(strip.size) < 90:
        return backdrop(random)
    return ImageOps.fit(strip, (int(240 * any_aspect(random)), 240))


def collage(subjects: list[Scene], ground: Image.Image, random: Generator) -> Scene:
    """The subjects, side by side along the ground's longer axis."""
    picture, label = ground.copy(), Image.new("L", ground.size)
    axis = int(ground.height > ground.width)
    cell = np.array(ground.size)
    cell[axis] //= len(subjects)
    for place, subject in enumerate(subjects):
        bounds = subject.subject_bounds()
        cutout = subject.picture.crop(bounds)
        cutout.putalpha(Image.fromarray((np.asarray(subject.label.crop(bounds)) * 255).astype(np.uint8)))
        room = (cell * random.uniform(0.25 + 0.15 * len(subjects), 0.9)).astype(int)
        cutout = ImageOps.contain(cutout, (int(room[0]), int(room[1])))
        corner = random.integers((cell - cutout.size + 1).astype(int))
        corner[axis] += place * cell[axis]
        picture.paste(cutout, tuple(corner.tolist()), cutout)
        label.paste(255, tuple(corner.tolist()), cutout)
    return Scene(picture, Image.fromarray(np.asarray(label, np.float32) / 255))


def looked_at_in_the_middle(picture: Image.Image) -> Scene:
    """Where nothing stands out, people look at the centre."""
    y, x = (np.linspace(-1, 1, length, dtype=np.float32) for length in (picture.height, picture.width))
    return Scene(picture, Image.fromarray(np.exp(-(y[:, None] ** 2 + x**2) / 0.2)))
