#include "unrolled.h"

#include <string.h>

#include "gemm.h"

/// Cells are unrolled this many at a time, so that their rows stay in the cache.
enum { CELL_BLOCK = 256 };

void rostrum_unroll_weights(const float *weights, long outputs, long inputs, long side, float *output) {
    long taps = side * side;
    for (long filter = 0; filter < outputs; filter++, weights += inputs * taps) {
        for (long tap = 0; tap < taps; tap++) {
            for (long input = 0; input < inputs; input++) *output++ = weights[input * taps + tap];
        }
    }
}

long rostrum_unrolled_scratch(RostrumConvolutionShape shape) {
    return shape.side == 1 ? 0 : CELL_BLOCK * shape.side * shape.side * shape.inputs;
}

/// Writes the neighbours of `count` cells from `first` on, with zeros for those beyond the edge.
static void unroll(RostrumConvolutionShape shape, const float *input, long first, long count, float *output) {
    long reach = shape.side / 2, bytes = shape.inputs * sizeof(float);
    for (long cell = first; cell < first + count; cell++) {
        long row = cell / shape.columns, column = cell % shape.columns;
        for (long y = row - reach; y <= row + reach; y++) {
            for (long x = column - reach; x <= column + reach; x++, output += shape.inputs) {
                if (y >= 0 && y < shape.rows && x >= 0 && x < shape.columns) {
                    memcpy(output, input + (y * shape.columns + x) * shape.inputs, bytes);
                } else {
                    memset(output, 0, bytes);
                }
            }
        }
    }
}

bool rostrum_convolve_unrolled(
    RostrumConvolutionShape shape, const float *weights, const float *bias, const float *input, float *scratch,
    float *output) {
    long cells = shape.rows * shape.columns, inner = shape.side * shape.side * shape.inputs;
    // A kernel of one cell has nothing to unroll.
    bool unrolls = shape.side > 1;
    long block = unrolls ? CELL_BLOCK : cells;
    for (long first = 0; first < cells; first += block) {
        long count = cells - first < block ? cells - first : block;
        float *sums = output + first * shape.outputs;
        if (unrolls) unroll(shape, input, first, count, scratch);
        for (long cell = 0; bias && cell < count; cell++) {
            memcpy(sums + cell * shape.outputs, bias, shape.outputs * sizeof(float));
        }
        Product product = {
            .rows = count, .inner = inner, .columns = shape.outputs, .left = unrolls ? scratch : input,
            .right = weights, .output = sums, .left_stride = inner, .right_stride = inner,
            .output_stride = shape.outputs, .is_right_transposed = true, .adds = bias != NULL, .gain = 1};
        if (!rostrum_gemm(product)) return false;
    }
    return true;
}
