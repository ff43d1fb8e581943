// Rounds the terms of a product to bytes, and turns the product back. Each works on `count` rows of `width` numbers.
//
// Rows are rounded so that a processor without VNNI can add up their products in 16 bits. A *strand* is every other
// pair of numbers in a block of 64. A strand of weights is at most 128 long, as a vector, and one of activations at most
// 255, so that by Cauchy and Schwarz the product of two cannot overflow.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "rows.h"

#pragma clang assume_nonnull begin

/// A row that is rounded has a whole number of blocks.
#define ROSTRUM_BLOCK 64

/// How a row of activations was rounded: a byte stands for `(byte - zero) * step`.
typedef struct {
    float step;
    int32_t zero;
} RostrumRowRange;

/// Rounds each row of weights to 7 bits. Gives each row's step, and the sum of its rounded weights, in steps.
void rostrum_quantise_weights(
    const float *weights, long count, long width, int8_t *output, float *steps, float *sums);

/// Rounds each row of activations to 8 bits over its own range.
void rostrum_quantise(const float *input, long count, long width, uint8_t *output, RostrumRowRange *ranges);

/// Turns the products of rounded rows and weights into real ones in place, and adds the bias. `width` is a multiple of
/// 16. There are no `sums` if the products have each row's zero taken off already.
void rostrum_dequantise(
    float *values, long count, long width, const RostrumRowRange *ranges, const float *steps,
    const float *_Nullable sums, const float *bias, bool applies_gelu, RostrumGELU form);

#pragma clang assume_nonnull end
