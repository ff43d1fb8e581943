"""What each labelled photo is known to show, and known not to."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from .labels import Label

IMAGENET_CLASSES = 1000
#: COCO's classes that go by another name here. Those that name no label are left out.
COCO_NAMES = {
    "sports ball": "ball",
    "tennis racket": "racket",
    "potted plant": "houseplant",
    "tv": "television",
    "mouse": "computer mouse",
    "remote": "remote control",
    "cell phone": "mobile phone",
    "hair drier": "hair dryer",
}
#: A thing that covers less of its photo than this may be named or not.
LEAST_AREA = 0.03


@dataclass(frozen=True)
class Example:
    file: Path
    shown: frozenset[int]
    absent: frozenset[int]
    #: For a photo of ImageNet, the narrowest label of its class.
    main: int | None = None

    def is_for_fitting(self) -> bool:
        """Half of the photos are kept for checking, by a rule that does not depend on which others there are."""
        return sum(self.file.stem.encode()) % 2 == 0


def imagenet(folder: Path, labels: list[Label]) -> list[Example]:
    """A photo shows its class's label and those above. It lacks any other that some class has, but for narrower ones.

    So a label for something else that is really in the photo counts as wrong. A photo of an animal is also taken to
    lack a person, since COCO has no close-ups of animals to learn that from.
    """
    files = sorted(folder.glob("n*.JPEG"))
    if len(files) != IMAGENET_CLASSES:
        raise SystemExit(f"'{folder}' does not hold one photo for each of ImageNet's classes.")
    judged = {place for label in labels if label.imagenet_classes for place in label.lineage}
    animal, person = ([label.identifier for label in labels].index(name) for name in ("animal", "person"))
    examples = []
    for place, label in enumerate(labels):
        absent = {other for other in judged if place not in labels[other].lineage} - set(label.lineage)
        if animal in label.lineage:
            absent.add(person)
        examples += [
            Example(files[n], frozenset(label.lineage), frozenset(absent), place) for n in label.imagenet_classes
        ]
    return examples


def coco(folder: Path, labels: list[Label]) -> list[Example]:
    """Every thing of COCO's classes has a box, so a photo lacks the classes that have none."""
    places = {label.identifier: place for place, label in enumerate(labels)}
    boxes = {
        name: [(places[known], thing["box"]) for thing in things if (known := identifier(thing["label"])) in places]
        for name, things in json.loads((folder / "boxes.json").read_bytes()).items()
    }
    judged = {place for things in boxes.values() for place, _ in things}
    return [
        Example(
            folder / "images" / name,
            frozenset(place for place, (_, _, width, height) in things if width * height >= LEAST_AREA),
            frozenset(judged - {place for place, _ in things}),
        )
        for name, things in sorted(boxes.items())
    ]


def identifier(coco_class: str) -> str:
    return COCO_NAMES.get(coco_class, coco_class)


def table(examples: list[Example], count: int) -> Tensor:
    """For each photo and label, 1 if it is shown, -1 if it is absent and 0 if that is not known."""
    truth = torch.zeros(len(examples), count)
    for row, example in zip(truth, examples, strict=True):
        row[list(example.shown)] = 1
        row[list(example.absent)] = -1
    return truth
