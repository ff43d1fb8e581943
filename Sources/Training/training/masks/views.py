"""The views that teach people's masks.

A label's red marks anyone, its green the person whom the view frames, and its blue where others may be unmarked.
"""

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageFilter, ImageOps

from .. import augment, synthetic
from ..scene import Scene
from ..views import View
from .outlines import CocoPhoto, Outline, StreetPhoto

#: These three are as in `LearnedEngine` and `LearnedEngine+People.swift`.
STUDY_TOKENS = 432
PORTRAIT_TOKENS = 256
MARGIN = 0.12
#: How far each side of a found box strays, as a share of the box.
BOX_ERROR = 0.05
#: The longer side, in pixels, of the smallest person or thing that gets a view of its own.
LEAST_SIDE = 60
#: Within about this many pixels of a street photo's main person, the background is taken to hold nobody.
HALO = 16

Corners = tuple[float, float, float, float]


def labelled(picture: Image.Image, anyone: Image.Image, framed: Image.Image | None = None) -> Scene:
    nobody = Image.new("L", picture.size)
    return Scene(picture, Image.merge("RGB", (anyone, framed or nobody, nobody)))


def framing(scene: Scene, box: Corners, random: Generator) -> Scene:
    """The window that rostrum would cut if it found `box`."""
    sides = np.subtract(box[2:], box[:2])
    found = box + np.tile(sides, 2) * random.normal(0, BOX_ERROR, 4)
    window = found + MARGIN * sides.max() * np.array([-1, -1, 1, 1])
    left, top, right, bottom = window.clip(0, np.tile(scene.picture.size, 2)).round().astype(int).tolist()
    return scene.cropped(left, top, right - left, bottom - top)


def is_large(outline: Outline) -> bool:
    return bool(max(outline.fields["bbox"][2:]) >= LEAST_SIDE) and not outline.is_crowd


def coco_views(photos: list[CocoPhoto]) -> dict[str, View]:
    peopled = [photo for photo in photos if photo.people]
    people = [(photo, person) for photo in photos for person in photo.people if is_large(person)]
    things = [
        (photo, max(others, key=lambda outline: outline.fields["area"]))
        for photo in photos
        if (others := [outline for outline in photo.outlines if is_large(outline) and not outline.is_person])
    ]

    def whole(photo: CocoPhoto, framed: Outline | None = None) -> Scene:
        return labelled(photo.picture(), photo.mask(photo.people), photo.mask([framed]) if framed else None)

    def person(index: int, random: Generator) -> Scene:
        photo, outline = people[index % len(people)]
        return framing(whole(photo, outline), outline.corners, random)

    def thing(index: int, random: Generator) -> Scene:
        photo, outline = things[2 * index]
        return framing(whole(photo), outline.corners, random)

    return {
        "scenes": View(lambda p, _: whole(photos[p]), len(photos), is_varied=False),
        "scenes-studied": View(lambda p, r: augment.crop(whole(peopled[p]), r), len(peopled), STUDY_TOKENS),
        "portraits": View(person, 2 * len(people), PORTRAIT_TOKENS),
        "portraits-of-things": View(thing, len(things) // 2, PORTRAIT_TOKENS),
    }


def cutout(photo: StreetPhoto, shown: float) -> Image.Image:
    """The top `shown` of the person, with an alpha channel."""
    picture, mask = photo.picture(), photo.mask()
    picture.putalpha(mask)
    left, top, right, bottom = mask.getbbox() or (0, 0, *mask.size)
    upper = picture.crop((left, top, right, top + round(shown * (bottom - top))))
    return upper.crop(upper.getbbox())


def gathering(cutouts: list[Image.Image], ground: Image.Image, is_cut: bool, random: Generator) -> Scene:
    """People in a row, some in front of others. The first is the framed one. Those who are cut stand on the edge."""
    width, height = ground.size
    picture, anyone, framed = ground.copy(), Image.new("L", ground.size), Image.new("L", ground.size)
    tallness = height * random.uniform(0.65, 0.85)
    for place in random.permutation(len(cutouts)).tolist():
        person = ImageOps.contain(cutouts[place], (width, round(tallness * random.uniform(0.85, 1.1))))
        side = (0, 1, -1)[place] * person.width * random.uniform(0.55, 1)
        lift = 0 if is_cut else random.uniform(0.3, 0.7) * (height - person.height)
        corner = round((width - person.width) / 2 + side), round(height - person.height - lift)
        picture.paste(person, corner, person)
        anyone.paste(255, corner, person)
        framed.paste(255 if place == 0 else 0, corner, person)
    return labelled(picture, anyone, ImageChops.darker(anyone, framed))


def street_views(photos: list[StreetPhoto], grounds: list[CocoPhoto]) -> dict[str, View]:
    def framed(scene: Scene, random: Generator) -> Scene:
        return framing(scene, scene.label.getchannel("G").getbbox() or (0, 0, *scene.picture.size), random)

    def alone(index: int, random: Generator) -> Scene:
        """Two in three are cut as a speaker is, somewhere between the chest and the knees."""
        mask = photos[index].mask()
        far = mask.filter(ImageFilter.BoxBlur(HALO)).point(lambda level: 0 if level else 255)
        scene = Scene(photos[index].picture(), Image.merge("RGB", (mask, mask, far)))
        if index % 3:
            _, top, _, bottom = mask.getbbox() or (0, 0, *mask.size)
            scene = scene.cropped(0, 0, mask.width, round(top + (bottom - top) * random.uniform(0.17, 0.6)))
        return framed(scene, random)

    def together(_: int, random: Generator) -> Scene:
        is_cut = random.random() < 0.5
        shown = random.uniform(0.25, 0.65) if is_cut else 1
        cutouts = [cutout(photos[index], shown) for index in random.choice(len(photos), random.integers(2, 4))]
        ground = ImageOps.fit(grounds[random.integers(len(grounds))].picture(), (640, 440))
        return framed(gathering(cutouts, ground, is_cut, random), random)

    def blank(_: int, random: Generator) -> Scene:
        picture = synthetic.backdrop(random)
        return labelled(picture, Image.new("L", picture.size))

    return {
        "portraits-street": View(alone, 360, PORTRAIT_TOKENS),
        "portraits-together": View(together, 240, PORTRAIT_TOKENS),
        "scenes-blank": View(blank, 40),
    }


def all_views(coco: list[CocoPhoto], street: list[StreetPhoto]) -> dict[str, View]:
    coco = [photo for photo in coco if not photo.is_for_testing]
    street = [photo for photo in street if not photo.is_for_testing]
    return coco_views(coco) | street_views(street, grounds=[photo for photo in coco if not photo.people])
