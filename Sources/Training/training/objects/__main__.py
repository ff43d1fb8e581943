"""Trains the head that finds objects, on the photos that the teachers have labelled, and writes it into the package."""

import argparse
import warnings
from pathlib import Path

import torch

from .. import probe
from ..backbone import Backbone
from ..export import write_network
from . import appearance, finding, fitting
from .integers import IntegerBackbone
from .labels import CACHE, coco_photos, training_photos
from .network import EARLY_INPUTS, PEOPLE
from .views import Library


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.objects", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that docs/model-card.md describes")
    parser.add_argument("--model", type=Path, default=CACHE.parent, help="the backbone's folder")
    parser.add_argument("--cache", type=Path, default=CACHE, help="holds the labels, and takes 2 GB of features")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[3] / "Heads/objects.safetensors")
    parser.add_argument("--views", type=int, default=2, help="of each photo with people or pets")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--test", type=Path, help="a set with images and boxes.json, to score the result on")
    return parser.parse_args()


def main() -> None:
    chosen = options()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    warnings.filterwarnings("ignore", ".*quantize_per")
    library = Library(IntegerBackbone(chosen.model / "model.safetensors"), chosen.cache / "objects")
    photos = training_photos(chosen.corpus, chosen.cache)
    examples = library.examples([photo for photo in photos if not photo.is_held_out], chosen.views)
    held_out = library.examples([photo for photo in photos if photo.is_held_out], chosen.views)
    network = fitting.train(examples, chosen.epochs)
    finding.calibrate(network, held_out)
    tensors = network.tensors() | appearance.fit(examples)
    taps = Backbone(chosen.model / "model.safetensors").taps(probe.picture(), layers=10)[None]
    tensors["probe.maps"] = network(taps)[0][0].T
    tensors["probe.people"] = network(taps[..., :EARLY_INPUTS])[0][..., PEOPLE]
    write_network(tensors, chosen.output)
    print(f"From {len(examples)} views of {len(photos)} photos. On those held out:")
    finding.report(network, held_out)
    if chosen.test:
        print(f"On {chosen.test}:")
        finding.report(network, [library.plain(photo) for photo in coco_photos(chosen.test)])


main()
