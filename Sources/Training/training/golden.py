"""Writes what `transformers` makes of the probe, for the Swift tests. From this folder: python -m training.golden"""

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from transformers import AutoConfig, AutoTokenizer, Dinov2Model, OwlViTForObjectDetection, SiglipVisionModel
from transformers.image_utils import (
    IMAGENET_DEFAULT_MEAN,
    IMAGENET_DEFAULT_STD,
    IMAGENET_STANDARD_MEAN,
    IMAGENET_STANDARD_STD,
    OPENAI_CLIP_MEAN,
    OPENAI_CLIP_STD,
)

from . import probe

OUTPUT = Path(__file__).parents[3] / "Tests/RostrumPerceptionTests/Network/GoldenVectors.swift"
SIGLIP = "google/siglip-base-patch16-224"
OWL_VIT = "google/owlvit-base-patch32"
# What samples/get-media fetches.
COFFEE = Path(__file__).parents[3] / "samples/media/photos/coffee.png"
AWKWARD_WORDS = "Zoë's 42 xylophonist T-shirts? 車"
# Every so many of a vector's numbers are kept.
STRIDE = 32
# "a red car", between the tokens that start and end a phrase.
PHRASE = [49406, 320, 736, 1615, 49407]


def pixels(width: int, height: int, means: list[float], deviations: list[float]) -> Tensor:
    """The probe, repeated to fill a size so that nothing has to resize it, in standard scores."""
    tile = np.asarray(probe.picture())
    rows, columns = np.mgrid[:height, :width]
    scores = (tile[rows % tile.shape[0], columns % tile.shape[1]] / 255 - means) / deviations
    return torch.from_numpy(scores).float().permute(2, 0, 1)[None]


def vectors() -> dict[str, Tensor]:
    dinov2 = Dinov2Model.from_pretrained("facebook/dinov2-small")
    siglip = SiglipVisionModel.from_pretrained(SIGLIP, config=AutoConfig.from_pretrained(SIGLIP).vision_config)
    owl = OwlViTForObjectDetection.from_pretrained(OWL_VIT).owlvit
    return {
        "dinov2Small": dinov2(pixels(224, 224, IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD)).pooler_output,
        "siglip": siglip(pixels(224, 224, IMAGENET_STANDARD_MEAN, IMAGENET_STANDARD_STD)).pooler_output,
        "owlViTPicture": owl.vision_model(pixels(768, 768, OPENAI_CLIP_MEAN, OPENAI_CLIP_STD)).pooler_output,
        "owlViTText": owl.text_projection(owl.text_model(torch.tensor([PHRASE])).pooler_output),
    }


def best_find(phrase: list[int]) -> list[float]:
    """The middle, the size and the score of the best box for a phrase in the photo of coffee."""
    photo = np.asarray(Image.open(COFFEE).convert("RGB").resize((768, 768), Image.Resampling.BILINEAR))
    scores = torch.from_numpy((photo / 255 - OPENAI_CLIP_MEAN) / OPENAI_CLIP_STD).float().permute(2, 0, 1)
    found = OwlViTForObjectDetection.from_pretrained(OWL_VIT)(torch.tensor([phrase]), scores[None])
    best = found.logits[0, :, 0].argmax()
    return [
        round(number, 4) for number in [*found.pred_boxes[0, best].tolist(), found.logits[0, best].sigmoid().item()]
    ]


def declaration(name: str, vector: Tensor) -> str:
    numbers = [f"{number:.5f}," for number in vector[0, ::STRIDE].tolist()]
    lines = ["        " + " ".join(numbers[start : start + 8]) + "\n" for start in range(0, len(numbers), 8)]
    return f"\n    static let {name}: [Float] = [\n{''.join(lines)}    ]\n"


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(OWL_VIT)
    with torch.no_grad():
        spoon = best_find(tokenizer.encode("spoon"))
        declarations = [declaration(name, vector) for name, vector in vectors().items()]
    OUTPUT.write_text(
        "/// What `transformers` gives, as `golden.py` in `Sources/Training` wrote it.\n"
        "enum GoldenVectors {\n"
        "    /// Every so many of a vector's numbers are kept.\n"
        f"    static let stride: Int = {STRIDE}\n"
        f"    static let phrase: [Int] = {PHRASE}\n"
        f'    static let awkwardWords: String = "{AWKWARD_WORDS}"\n'
        "    static let awkwardTokens: [Int] = [\n"
        f"        {', '.join(map(str, tokenizer.encode(AWKWARD_WORDS)))},\n"
        "    ]\n"
        f"    static let spoon: [Float] = {spoon}\n"
        f"{''.join(declarations)}}}\n"
    )


if __name__ == "__main__":
    main()
