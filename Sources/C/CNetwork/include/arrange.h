// Lays out pixels and vectors as the networks read them. Colours become standard scores,
// and what is transparent becomes the mean colour, so that hidden pixels count for nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

/// The spread of red, green and blue, from 0 to 1, that a network was trained on.
typedef struct {
    float means[3], deviations[3];
} RostrumColours;

extern const RostrumColours rostrum_imagenet_colours;

/// Cuts RGBA pixels, whose sides are multiples of `side`, into square patches. Each patch becomes
/// a row: all its reds, then its greens, then its blues.
void rostrum_cut_patches(
    const uint8_t *pixels, long width, long height, long side, RostrumColours colours, float *output);

/// Gives each of `count` RGBA pixels four numbers: its colour, and its logit squeezed within 2.
void rostrum_join_guide(const uint8_t *pixels, const float *logits, long count, float *output);

/// Copies each 2x2 block of vectors in `fine` to one vector in `coarse`, or back. `columns` and
/// `rows` are those of `coarse`, and `channels` those of `fine`.
void rostrum_fold(float *fine, float *coarse, long columns, long rows, long channels, bool unfolds);

#pragma clang assume_nonnull end
