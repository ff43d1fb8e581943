// A convolution as a matrix product, for CBLAS: the neighbours of each cell are unrolled into one row.
#pragma once

#include "convolution.h"

#pragma clang assume_nonnull begin

/// Reorders weights from outputs x inputs x side x side to outputs x side x side x inputs.
void rostrum_unroll_weights(const float *weights, long outputs, long inputs, long side, float *output);

/// How many floats of scratch memory `rostrum_convolve_unrolled` needs.
long rostrum_unrolled_scratch(RostrumConvolutionShape shape);

bool rostrum_convolve_unrolled(
    RostrumConvolutionShape shape, const float *weights, const float *_Nullable bias, const float *input,
    float *scratch, float *output);

#pragma clang assume_nonnull end
