"""Trains every head and writes them into the package. From this folder: python -m training CORPUS"""

import argparse
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from . import attention, edges, export, faces, objectness
from .backbone import Backbone
from .corpus import MISLABELLED_CROWD, Corpus
from .head import Head
from .views import Example, Library, all_views

Agreement = Callable[[Head, list[Example]], dict[str, Tensor]]

TASKS = {"attention": attention, "objectness": objectness, "faces": faces}


def options() -> argparse.Namespace:
    cache = Path.home() / ".cache/rostrum"
    heads = Path(__file__).parents[2] / "Heads/heads.safetensors"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that docs/model-card.md describes")
    parser.add_argument("--model", type=Path, default=cache, help="the backbone's folder")
    parser.add_argument("--cache", type=Path, default=cache / "training", help="takes 6 GB of features")
    parser.add_argument("--output", type=Path, default=heads)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hold-out", action="store_true", help="leave out every tenth photo, and score on those")
    return parser.parse_args()


def is_held_out(example: Example) -> bool:
    return example.photo % 10 == 0


def report(view: str, head: Head, agreement: Agreement, library: Library) -> None:
    with torch.no_grad():
        scores = [agreement(head, [e]) for e in library.examples(view) if is_held_out(e)]
    means = {name: sum(float(score[name]) for score in scores) / len(scores) for name in scores[0]}
    print(f"  {view}:", *(f"{name} {mean:.3f}" for name, mean in means.items()), flush=True)


def lessons(library: Library, views: tuple[str, ...], holds_out: bool) -> list[Example]:
    return [
        example
        for view in views
        for example in library.examples(view)
        if not (holds_out and is_held_out(example))
        and not (view.startswith("faces") and example.photo == MISLABELLED_CROWD)
    ]


def main() -> None:
    chosen = options()
    # One thread adds in the same order on every run.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    chosen.cache.mkdir(parents=True, exist_ok=True)
    backbone = Backbone(chosen.model / "model.safetensors")
    library = Library(all_views(Corpus(chosen.corpus)), backbone, chosen.cache, chosen.seed)
    heads: dict[str, Head] = {}
    for name, task in TASKS.items():
        print(name, flush=True)
        torch.manual_seed(chosen.seed)
        heads[name] = task.train(lessons(library, task.VIEWS, chosen.hold_out))
        for view in task.VIEWS if chosen.hold_out else ():
            report(view, heads[name], task.agreement, library)
    print("edges", flush=True)
    torch.manual_seed(chosen.seed)
    refiner = edges.train(heads["objectness"], lessons(library, edges.VIEWS, chosen.hold_out))
    export.write({**heads, "edges": refiner}, backbone, chosen.output)


main()
