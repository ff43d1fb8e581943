"""Trains the head that outlines people, and writes it into the package."""

import argparse
import warnings
from pathlib import Path

import torch

from .. import probe
from ..backbone import Backbone
from ..export import write_network
from ..objects.integers import IntegerBackbone
from ..views import Library
from . import people
from .outlines import coco_photos, street_photos
from .views import all_views


def options() -> argparse.Namespace:
    cache = Path.home() / ".cache/rostrum"
    parser = argparse.ArgumentParser(prog="python -m training.masks", description=__doc__)
    parser.add_argument("coco", type=Path, help="a folder of COCO's photos and their outlines, at any depth")
    parser.add_argument("street", type=Path, help="the folder of Clothing Co-Parsing")
    parser.add_argument("--model", type=Path, default=cache, help="the backbone's folder")
    parser.add_argument("--cache", type=Path, default=cache / "training/masks", help="takes 3 GB of features")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[3] / "Heads/masks.safetensors")
    return parser.parse_args()


def main() -> None:
    chosen = options()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    warnings.filterwarnings("ignore", ".*quantize_per")
    chosen.cache.mkdir(parents=True, exist_ok=True)
    weights = chosen.model / "model.safetensors"
    views = all_views(coco_photos(chosen.coco), street_photos(chosen.street))
    examples = Library(views, IntegerBackbone(weights), chosen.cache, seed=1).examples(*views)
    print(f"Learning from {len(examples)} views.", flush=True)
    torch.manual_seed(1)
    head = people.train(examples)
    tensors = {f"people.{name}": tensor for name, tensor in head.tensors().items()}
    tensors["probe.people"] = head(Backbone(weights).taps(probe.picture(), layers=10)[None])[0]
    write_network(tensors, chosen.output)


main()
