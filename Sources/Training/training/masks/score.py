"""Scores the command's masks of people on the photos that training leaves out."""

import argparse
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .outlines import CocoPhoto, StreetPhoto, coco_photos, street_photos

Mask = NDArray[np.bool_]

#: A person is large from this share of the photo's height, as in the scores of the object head.
LARGE = 0.2
#: COCO's numbers for the things that must be left out.
BYSTANDERS = {"animals": range(16, 26), "furniture": (15, 62, 63, 65, 67), "vehicles": range(2, 10)}


def solid(mask: Image.Image) -> Mask:
    return np.asarray(mask) > 127


def overlap(found: Mask, truth: Mask) -> float:
    return float((found & truth).sum() / (found | truth).sum())


def large_people(photo: CocoPhoto) -> list[Mask]:
    tall = [p for p in photo.people if not p.is_crowd and p.fields["bbox"][3] >= LARGE * photo.size[1]]
    return [solid(photo.mask([person])) for person in tall]


def lifted(rostrum: Path, photos: Sequence[CocoPhoto | StreetPhoto], flag: str, folder: Path) -> list[Image.Image]:
    files = [photo.file for photo in photos]
    subprocess.run(
        [rostrum, "lift", *files, "--people", flag, "--quiet", "--overwrite", "-o", f"{folder}/"], check=True
    )
    return [Image.open(folder / f"{file.stem}.png") for file in files]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.masks.score", description=__doc__)
    for name in ("rostrum", "coco", "street", "output"):
        parser.add_argument(name, type=Path)
    chosen = parser.parse_args()
    coco = [photo for photo in coco_photos(chosen.coco) if photo.is_for_testing]
    street = [photo for photo in street_photos(chosen.street) if photo.is_for_testing]
    groups = [photo for photo in coco if len(large_people(photo)) > 1]
    scores: dict[str, list[float]] = defaultdict(list)
    both = either = 0
    for photo, mask in zip(coco, lifted(chosen.rostrum, coco, "--mask", chosen.output / "coco"), strict=True):
        found, truth = solid(mask), solid(photo.mask(photo.people))
        if not photo.people:
            scores["COCO with nobody: a hundredth or more is marked"].append(float(found.mean() >= 0.01))
            continue
        scores["COCO with anyone: IoU"].append(overlap(found, truth))
        both, either = both + int((found & truth).sum()), either + int((found | truth).sum())
        if large_people(photo):
            scores["COCO with someone large: IoU"].append(overlap(found, truth))
        for name, kinds in BYSTANDERS.items():
            things = solid(photo.mask([o for o in photo.outlines if o.fields["category_id"] in kinds])) & ~truth
            if things.mean() >= 0.01:
                scores[f"{name} beside people: share marked"].append(float(found[things].mean()))
    for photo, mask in zip(groups, lifted(chosen.rostrum, groups, "--instances", chosen.output / "each"), strict=True):
        numbers = np.asarray(mask)
        for person in large_people(photo):
            best = max((overlap(numbers == n + 1, person) for n in range(int(numbers.max()))), default=0)
            scores["each large person of a group: IoU"].append(best)
    for single, mask in zip(street, lifted(chosen.rostrum, street, "--mask", chosen.output / "street"), strict=True):
        scores["street: IoU"].append(overlap(solid(mask), solid(single.mask())))
    print(f"COCO with anyone: IoU of all pixels together {both / either:.3f}")
    for name, values in sorted(scores.items()):
        print(f"{name}: mean {np.mean(values):.3f} and median {np.median(values):.3f} of {len(values)}")


if __name__ == "__main__":
    main()
