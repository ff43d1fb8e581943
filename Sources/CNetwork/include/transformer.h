// The steps that are particular to a vision transformer.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

/// Cuts RGBA pixels, whose sides are multiples of `side`, into square patches. Each patch becomes
/// a row of ImageNet's standard scores: all its reds, then its greens, then its blues. What is
/// transparent becomes the mean colour, so that hidden pixels count for nothing.
void rostrum_cut_patches(const uint8_t *pixels, long width, long height, long side, float *output);

/// How many floats of scratch memory `rostrum_attend` needs.
long rostrum_attention_scratch(long count);

/// Self-attention among `count` tokens of `heads` x 64 numbers. `first_token_attention` receives,
/// as count x heads, how much the first token attends to each.
bool rostrum_attend(
    const float *queries, const float *keys, const float *values, long count, long heads,
    float *scratch, float *output, float *first_token_attention);

#pragma clang assume_nonnull end
