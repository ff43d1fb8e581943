"""Embeds the labels, fits their confidences and curves on half of the photos, and scores the other half."""

import argparse
import base64
import json
from pathlib import Path

import torch
from torch import Tensor

from . import confidence, truth
from .labels import Label, read
from .siglip import Siglip

#: People are in many photos that are mainly of something else, and COCO has enough of them to fit a confidence to.
JUDGED_ALONE = ("person",)
FIRST = 8
PRECISIONS = (0.5, 0.7, 0.9)


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.vocabulary", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that docs/model-card.md describes")
    parser.add_argument("imagenet", type=Path, help="holds one photo for each of ImageNet's classes")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/rostrum/training")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[3] / "Heads/vocabulary.json")
    return parser.parse_args()


def directions(labels: list[Label], siglip: Siglip) -> tuple[Tensor, Tensor]:
    """For each label, signed bytes and the step that turns their product with a photo into SigLIP's log odds."""
    rows = siglip.prompts([prompt for label in labels for prompt in label.prompts])
    means = torch.stack([own.mean(dim=0) for own in rows.split([len(label.prompts) for label in labels])])
    scaled = torch.nn.functional.normalize(means, dim=1) * siglip.scale
    steps = scaled.abs().amax(dim=1) / 127
    return (scaled / steps[:, None]).round().to(torch.int8), steps


def report(examples: list[truth.Example], chances: Tensor, least: dict[float, Tensor]) -> None:
    known = truth.table(examples, chances.shape[1])
    first = chances.argsort(dim=1, descending=True, stable=True)[:, :FIRST].tolist()
    hits = [example.main in row for example, row in zip(examples, first, strict=True) if example.main is not None]
    if hits:
        print(f"  the class is among the first {FIRST} in {sum(hits)} of {len(hits)}")
    for asked, thresholds in least.items():
        kept = known[chances >= thresholds]
        right, wrong, shown = int((kept > 0).sum()), int((kept < 0).sum()), int((known > 0).sum())
        print(f"  asked for {asked}: precision {right / (right + wrong):.3f}, recall {right / shown:.3f} of {shown}")


def main() -> None:
    chosen, labels = options(), read()
    torch.set_num_threads(1)
    siglip = Siglip(chosen.cache / "vocabulary")
    examples = truth.imagenet(chosen.imagenet, labels) + truth.coco(chosen.corpus / "photos/coco", labels)
    rows, steps = directions(labels, siglip)
    fits = siglip.photos([example.file for example in examples]) @ rows.float().T * steps + siglip.bias
    inputs, known = confidence.terms(fits, labels), truth.table(examples, len(labels))
    fitting = torch.tensor([example.is_for_fitting() for example in examples])
    weights = confidence.fit(inputs[fitting], known[fitting])
    lines = {
        place: confidence.fit(confidence.own_terms(fits[fitting], place), known[fitting, place])
        for place, label in enumerate(labels)
        if label.identifier in JUDGED_ALONE
    }
    chances, groups = confidence.confidences(fits, weights, lines, labels), confidence.curve_of_each(labels)
    curves = [
        confidence.curve(chances[fitting][:, groups == n], known[fitting][:, groups == n]) for n in groups.unique()
    ]

    entries: list[dict[str, object]] = [
        {
            "identifier": label.identifier,
            "parent": label.lineage[1] if label.lineage[1:] else None,
            "curve": int(group),
            "step": round(float(step), 7),
            "bias": round(siglip.bias, 4),
            "direction": base64.b64encode(row.numpy().tobytes()).decode(),
        }
        for label, group, step, row in zip(labels, groups, steps, rows, strict=True)
    ]
    for place, line in lines.items():
        entries[place]["alone"] = dict(zip(confidence.OWN_WEIGHTS, (round(n, 5) for n in line.tolist()), strict=True))
    named = {name: round(float(weight), 5) for name, weight in zip(confidence.WEIGHTS, weights, strict=True)}
    text = json.dumps({"weights": named, "curves": curves, "labels": entries}, separators=(",", ":"))
    chosen.output.write_text(text.replace('{"identifier"', '\n{"identifier"') + "\n")

    least = {
        asked: torch.tensor([next((p["confidence"] for p in c if p["precision"] >= asked), 2) for c in curves])[groups]
        for asked in PRECISIONS
    }
    is_imagenet = torch.tensor([example.main is not None for example in examples])
    parts = {
        "ImageNet": is_imagenet,
        "ImageNet, held out": is_imagenet & ~fitting,
        "COCO, held out": ~is_imagenet & ~fitting,
    }
    for name, part in parts.items():
        print(f"{name}, {int(part.sum())} photos:")
        report([example for example, is_in in zip(examples, part, strict=True) if is_in], chances[part], least)


main()
