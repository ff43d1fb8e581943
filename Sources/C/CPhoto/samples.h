// What the codecs share.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "photo.h"

static inline uint8_t *photo_pixel(PhotoPixels pixels, size_t x, size_t y) {
    return pixels.data + (y * pixels.width + x) * (pixels.depth / 2);
}

/// Fills `buffer` with a copy, or leaves it empty when there is no memory.
void photo_keep(PhotoBuffer *buffer, const void *data, size_t size);

/// Spreads `count` pixels of grey, grey and alpha, RGB or RGBA to four samples each. Samples of more than 8 `bits`
/// take two bytes, and are stretched to 16.
void photo_spread(const void *source, int channels, int bits, size_t count, void *target);
