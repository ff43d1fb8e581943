// The steps between a network's products. Each works on `count` rows of `width` numbers, where
// `width` is a multiple of 16.
#pragma once

#pragma clang assume_nonnull begin

/// GELU, or the approximation of it that a model was trained with.
typedef enum __attribute__((enum_extensibility(closed))) {
    RostrumGELUExact,
    RostrumGELUTanh,
    /// x times the sigmoid of 1.702 x.
    RostrumGELUQuick,
} RostrumGELU;

/// Gives each row a mean of 0 and a deviation of 1, and then any `scale` and `shift`.
void rostrum_normalise(
    const float *input, long count, long width, const float *_Nullable scale,
    const float *_Nullable shift, float *output, long output_stride);

/// The same as a model has learned it, with `epsilon` added to each variance.
void rostrum_layer_norm(
    const float *input, long count, long width, float epsilon, const float *scale, const float *shift,
    float *output);

/// GELU in place, on `count` numbers rounded up to a multiple of 16.
void rostrum_gelu(float *values, long count, RostrumGELU form);

/// The same for ReLU.
void rostrum_relu(float *values, long count);

/// Adds `addend` to `values`, with each column multiplied by its `scale` if there is one.
void rostrum_add(
    float *values, const float *addend, const float *_Nullable scale, long count, long width);

/// Turns any `count` of 16-bit floats into 32-bit ones.
void rostrum_widen(const void *halves, long count, float *output);

#pragma clang assume_nonnull end
