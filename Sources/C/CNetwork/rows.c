#include "rows.h"

#include <math.h>

#include "power.h"

// Each loop is private, behind a plain function, because only this file can see its clones.

/// Uses formula 7.1.28 of Abramowitz and Stegun for erf, which is good to 3e-7.
INLINE void gelu(float *values) {
    Floats x = FLOATS(values), size = __builtin_elementwise_abs(x);
    Floats z = SMALLER(size * 0.70710678f, 6.0f);
    Floats p = 0.0001520143f + z * (0.0002765672f + z * 0.0000430638f);
    p = 1.0f + z * (0.0705230784f + z * (0.0422820123f + z * (0.0092705272f + z * p)));
    p *= p, p *= p, p *= p, p *= p;
    FLOATS(values) = 0.5f * (x + size - size / p);
}

/// Multiplies each value x by the sigmoid of `linear` x + `cubic` x^3.
INLINE void gate(float *values, float linear, float cubic) {
    Floats x = FLOATS(values), logit = x * (linear + cubic * x * x);
    Floats odds = __builtin_elementwise_abs(logit) * (float)-M_LOG2E;
    power_of_two(&odds);
    Floats size = __builtin_elementwise_abs(x);
    FLOATS(values) = 0.5f * (x + size) - size * odds / (1.0f + odds);
}

VECTORISED void normalise_row(
    const float *row, long width, float epsilon, const float *scale, const float *shift, float *output) {
    Floats sum = 0, squares = 0;
    for (long i = 0; i < width; i += LANES) sum += FLOATS(row + i);
    float mean = total(&sum) / width;
    for (long i = 0; i < width; i += LANES) {
        Floats centred = FLOATS(row + i) - mean;
        squares += centred * centred;
    }
    float gain = 1 / sqrtf(total(&squares) / width + epsilon);
    for (long i = 0; i < width; i += LANES) {
        Floats standard = (FLOATS(row + i) - mean) * gain;
        FLOATS(output + i) = scale ? standard * FLOATS(scale + i) + FLOATS(shift + i) : standard;
    }
}

void rostrum_normalise(
    const float *input, long count, long width, const float *scale, const float *shift,
    float *output, long output_stride) {
    for (long row = 0; row < count; row++) {
        normalise_row(input + row * width, width, 1e-6f, scale, shift, output + row * output_stride);
    }
}

void rostrum_layer_norm(
    const float *input, long count, long width, float epsilon, const float *scale, const float *shift,
    float *output) {
    for (long row = 0; row < count; row++) {
        normalise_row(input + row * width, width, epsilon, scale, shift, output + row * width);
    }
}

VECTORISED void apply_gelu(float *values, long count, RostrumGELU form) {
    switch (form) {
    case RostrumGELUExact:
        for (long i = 0; i < count; i += LANES) gelu(values + i);
        break;
    case RostrumGELUTanh:
        for (long i = 0; i < count; i += LANES) gate(values + i, 1.59576912f, 1.59576912f * 0.044715f);
        break;
    case RostrumGELUQuick:
        for (long i = 0; i < count; i += LANES) gate(values + i, 1.702f, 0);
        break;
    }
}

void rostrum_gelu(float *values, long count, RostrumGELU form) { apply_gelu(values, count, form); }

VECTORISED void apply_relu(float *values, long count) {
    for (long i = 0; i < count; i += LANES) FLOATS(values + i) = LARGER(FLOATS(values + i), (Floats)0);
}

void rostrum_relu(float *values, long count) { apply_relu(values, count); }

VECTORISED void add_row(float *row, const float *addend, const float *scale, long width) {
    for (long i = 0; i < width; i += LANES) {
        FLOATS(row + i) += scale ? FLOATS(addend + i) * FLOATS(scale + i) : FLOATS(addend + i);
    }
}

void rostrum_add(float *values, const float *addend, const float *scale, long count, long width) {
    for (long row = 0; row < count; row++) {
        add_row(values + row * width, addend + row * width, scale, width);
    }
}

VECTORISED void widen(const _Float16 *halves, long count, float *output) {
    for (long i = 0; i < count; i++) output[i] = halves[i];
}

void rostrum_widen(const void *halves, long count, float *output) { widen(halves, count, output); }
