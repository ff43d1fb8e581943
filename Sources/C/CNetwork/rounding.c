#include "rounding.h"

#include <math.h>

#include "lanes.h"

/// Rounding 32 numbers can lengthen them by the root of 8.
static const float longest_weights = 128 - 3, longest_activations = 255 - 3;

typedef struct {
    /// These take in zero.
    float lowest, highest;
    float longest_strand;
} Extent;

INLINE Extent extent_of(const float *row, long width) {
    Floats low = 0, high = 0;
    float first = 0, second = 0;
    for (long block = 0; block < width; block += ROSTRUM_BLOCK) {
        Floats squares = 0;
        for (long i = block; i < block + ROSTRUM_BLOCK; i += LANES) {
            low = SMALLER(low, FLOATS(row + i));
            high = LARGER(high, FLOATS(row + i));
            squares += FLOATS(row + i) * FLOATS(row + i);
        }
        __auto_type eight = squares.lo + squares.hi;
        __auto_type four = eight.lo + eight.hi;
        first = four.x + four.y > first ? four.x + four.y : first;
        second = four.z + four.w > second ? four.z + four.w : second;
    }
    return (Extent){__builtin_reduce_min(low), __builtin_reduce_max(high), sqrtf(fmaxf(fmaxf(first, second), 1e-30f))};
}

VECTORISED void quantise_weight_row(const float *row, long width, int8_t *output, float *step, float *sum) {
    Extent extent = extent_of(row, width);
    *step = fmaxf(fmaxf(extent.highest, -extent.lowest) / 63, extent.longest_strand / longest_weights);
    float gain = 1 / *step;
    Integers sums = 0;
    for (long i = 0; i < width; i += LANES) {
        // Truncating rounds down only above zero.
        Integers rounded = __builtin_convertvector(FLOATS(row + i) * gain + 64.5f, Integers) - 64;
        sums += rounded;
        *(Bytes *)(output + i) = __builtin_convertvector(rounded, Bytes);
    }
    *sum = __builtin_reduce_add(sums);
}

void rostrum_quantise_weights(
    const float *weights, long count, long width, int8_t *output, float *steps, float *sums) {
    for (long row = 0; row < count; row++) {
        quantise_weight_row(weights + row * width, width, output + row * width, steps + row, sums + row);
    }
}

VECTORISED RostrumRowRange quantise_row(const float *row, long width, uint8_t *output) {
    Extent extent = extent_of(row, width);
    // One level is spare, so that zero can fall on a level.
    float step = fmaxf((extent.highest - extent.lowest) / 254, extent.longest_strand / longest_activations);
    float gain = 1 / step, zero = ceilf(-extent.lowest * gain - 0.25f);
    for (long i = 0; i < width; i += LANES) {
        Integers rounded = __builtin_convertvector(FLOATS(row + i) * gain + (zero + 0.5f), Integers);
        *(Bytes *)(output + i) = __builtin_convertvector(rounded, Bytes);
    }
    return (RostrumRowRange){step, (int32_t)zero};
}

void rostrum_quantise(const float *input, long count, long width, uint8_t *output, RostrumRowRange *ranges) {
    for (long row = 0; row < count; row++) {
        ranges[row] = quantise_row(input + row * width, width, output + row * width);
    }
}

VECTORISED void dequantise_row(
    float *row, long width, RostrumRowRange range, const float *steps, const float *sums, const float *bias) {
    for (long i = 0; i < width; i += LANES) {
        Floats product = sums ? FLOATS(row + i) - (float)range.zero * FLOATS(sums + i) : FLOATS(row + i);
        FLOATS(row + i) = product * (range.step * FLOATS(steps + i)) + FLOATS(bias + i);
    }
}

void rostrum_dequantise(
    float *values, long count, long width, const RostrumRowRange *ranges, const float *steps, const float *sums,
    const float *bias, bool applies_gelu, RostrumGELU form) {
    for (long row = 0; row < count; row++) {
        dequantise_row(values + row * width, width, ranges[row], steps, sums, bias);
        if (applies_gelu) rostrum_gelu(values + row * width, width, form);
    }
}
