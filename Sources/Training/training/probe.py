"""A picture that the Swift tests draw too, to check that both sides see the same numbers."""

import numpy as np
from PIL import Image


def picture() -> Image.Image:
    """A patterned disc, off-centre on a gradient."""
    y, x = np.mgrid[:140, :252]
    is_inside = (x - 170) ** 2 + (y - 60) ** 2 < 40**2
    disc = np.stack([255 - y, x * y % 97, x % 16 * 8], -1)
    ground = np.stack([x // 4, 90 + y // 2, 200 - y], -1)
    return Image.fromarray(np.where(is_inside[..., None], disc, ground).astype(np.uint8))
