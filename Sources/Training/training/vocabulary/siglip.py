"""Runs SigLIP's two halves, and keeps what they give so that each photo and each prompt is run once."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from PIL import Image, ImageOps
from tokenizers import Tokenizer
from torch import Tensor
from transformers import SiglipModel

Item = TypeVar("Item")

REPOSITORY = "google/siglip-base-patch16-224"
SIDE = 224
#: The text half was trained on rows that are padded to this length with the end token.
TOKENS = 64
END_TOKEN = 1
BATCH = 8


class Siglip:
    def __init__(self, cache: Path) -> None:
        self.cache = cache
        cache.mkdir(parents=True, exist_ok=True)

    @cached_property
    def model(self) -> SiglipModel:
        return SiglipModel.from_pretrained(REPOSITORY).eval()

    @cached_property
    def scale(self) -> float:
        """A photo's product with a prompt, times this and plus `bias`, is the log odds that they belong together."""
        return float(self.model.logit_scale.detach().exp())

    @cached_property
    def bias(self) -> float:
        return float(self.model.logit_bias.detach())

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_pretrained(REPOSITORY)
        tokenizer.enable_padding(length=TOKENS, pad_id=END_TOKEN)
        return tokenizer

    def photos(self, files: Sequence[Path]) -> Tensor:
        """A row of length 1 for each photo, which is squeezed to a square as rostrum squeezes it."""

        def run(batch: Sequence[Path]) -> Tensor:
            upright = [ImageOps.exif_transpose(Image.open(file)).convert("RGB") for file in batch]
            squares = np.stack([np.asarray(photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR)) for photo in upright])
            return self.model.vision_model(torch.from_numpy(squares).permute(0, 3, 1, 2) / 127.5 - 1).pooler_output

        return self.remembered(files, [file.name for file in files], run)

    def prompts(self, prompts: Sequence[str]) -> Tensor:
        """A row of length 1 for each prompt."""

        def run(batch: Sequence[str]) -> Tensor:
            tokens = torch.tensor([self.tokenizer.encode(prompt).ids for prompt in batch])
            return self.model.text_model(tokens).pooler_output

        return self.remembered(prompts, prompts, run)

    def remembered(
        self, items: Sequence[Item], names: Sequence[str], run: Callable[[Sequence[Item]], Tensor]
    ) -> Tensor:
        files = [self.cache / f"{name}.npy" for name in names]
        missing = [index for index, file in enumerate(files) if not file.exists()]
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            with torch.inference_mode():
                for index, row in zip(batch, run([items[index] for index in batch]), strict=True):
                    np.save(files[index], row.numpy())
        return torch.nn.functional.normalize(torch.from_numpy(np.stack([np.load(file) for file in files])), dim=1)
