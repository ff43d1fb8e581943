// The product of rounded activations and weights, for processors with AVX2 and no VNNI.
//
// oneDNN must widen every pair of products, since it knows nothing of their sizes. This widens once for each strand of
// 32 (see rounding.h), which halves the multiplications and gives the very same sums.
#pragma once

#include "rounding.h"

#pragma clang assume_nonnull begin

/// Whether this is the fastest way here. Nothing else in this file may be called unless it is.
bool rostrum_strands_are_fastest(void);

/// The bytes that packed weights take. `outputs` is a multiple of 16.
long rostrum_strands_size(long outputs, long inputs);

/// Puts rounded weights, a row for each output, in the order in which they are read.
void rostrum_strands_pack(const int8_t *weights, long outputs, long inputs, void *packed);

/// Multiplies `count` rows of bytes, each less its zero, by the weights.
void rostrum_strands_multiply(
    const uint8_t *bytes, const RostrumRowRange *ranges, long count, long inputs, const void *packed, long outputs,
    float *output);

#pragma clang assume_nonnull end
