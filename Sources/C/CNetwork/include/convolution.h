// oneDNN's convolution, which also serves as the matrix product: unlike its matmul, it has fast
// kernels for weights that were reordered once on every x86 processor. Nothing but
// convolution.c knows how oneDNN 2 and 3 differ.
#pragma once

#include <stdbool.h>

#pragma clang assume_nonnull begin

/// The sizes of a convolution that keeps its rows and columns. Channels come last in memory.
typedef struct {
    long rows, columns, inputs, outputs;
    /// The side of the square kernel, which is odd.
    long side;
    /// Unsigned bytes times signed bytes, with no bias; otherwise floats. The sums are floats.
    bool isQuantised;
} RostrumConvolutionShape;

/// A convolution of one shape, for one thread at a time. It runs on the caller's thread alone.
typedef struct RostrumConvolution RostrumConvolution;

/// Weights in the order that a kernel wants. Any number of threads may read them.
typedef struct dnnl_memory RostrumPackedWeights;

/// Gives null where there is no oneDNN.
RostrumConvolution *_Nullable rostrum_convolution_create(RostrumConvolutionShape shape);
void rostrum_convolution_destroy(RostrumConvolution *convolution);

/// The name of the kernel that oneDNN chose.
const char *rostrum_convolution_kernel(const RostrumConvolution *convolution);

/// Reorders weights that are given as outputs x inputs x side x side.
RostrumPackedWeights *_Nullable rostrum_convolution_pack(
    const RostrumConvolution *convolution, const void *weights);

/// Reorders weights that were packed for another shape.
RostrumPackedWeights *_Nullable rostrum_convolution_repack(
    const RostrumConvolution *convolution, const RostrumPackedWeights *weights);
void rostrum_packed_weights_destroy(RostrumPackedWeights *weights);

/// Whether weights that were packed for another shape suit this one too.
bool rostrum_convolution_accepts(
    const RostrumConvolution *convolution, const RostrumPackedWeights *weights);

/// A convolution in floats must be given a `bias`.
bool rostrum_convolution_run(
    RostrumConvolution *convolution, const RostrumPackedWeights *weights,
    const float *_Nullable bias, const void *input, float *output);

#pragma clang assume_nonnull end
