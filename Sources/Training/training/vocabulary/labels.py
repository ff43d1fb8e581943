"""Reads labels.txt."""

from dataclasses import dataclass
from pathlib import Path

INDENT = 2


@dataclass(frozen=True)
class Label:
    identifier: str
    #: The places in the list of the label itself and of those above it, the broadest last.
    lineage: tuple[int, ...]
    prompts: tuple[str, ...]
    imagenet_classes: tuple[int, ...]


def numbers(text: str) -> tuple[int, ...]:
    """Reads numbers and ranges, such as `3 7-9`."""
    ranges = [[int(end) for end in word.split("-")] for word in text.split()]
    return tuple(number for ends in ranges for number in range(ends[0], ends[-1] + 1))


def read() -> list[Label]:
    labels: list[Label] = []
    for line in Path(__file__).with_name("labels.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        depth = (len(line) - len(line.lstrip())) // INDENT
        words, _, classes = line.partition("|")
        identifier, _, wordings = (part.strip() for part in words.partition(":"))
        wordings = wordings or f"{'an' if identifier[0] in 'aeiou' else 'a'} {identifier}"
        above = labels[-1].lineage[-depth:] if depth else ()
        prompts = tuple(f"a photo of {wording.strip()}" for wording in wordings.split(";"))
        labels.append(Label(identifier, (len(labels), *above), prompts, numbers(classes)))
    return labels
