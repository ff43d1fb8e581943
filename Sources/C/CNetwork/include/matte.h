// The guided filter of He, Sun and Tang, which carries a small mask's edges over to a large photo:
// near each pixel, the mask is taken to be a linear function of colour.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

/// Fits `mask` to the RGBA `pixels` of the same size. Each pixel gets four `coefficients`: one for
/// each colour byte and a constant. Returns false when there is no memory.
bool rostrum_fit_matte(
    const uint8_t *pixels, const float *mask, long width, long height, float *coefficients);

/// A rectangle of pixels, without its right column and bottom row.
typedef struct {
    long left, top, right, bottom;
} RostrumExtent;

/// Stretches a fit of `columns` x `rows` over `region` of a photo that is `width` RGBA pixels wide,
/// and writes the foreground to `alpha` and `instances`. `subjects` says which subject each pixel
/// of the fit is in or near, or 0. `extents[n]` grows to hold the pixels of subject n.
void rostrum_apply_matte(
    const float *coefficients, const uint8_t *subjects, long columns, long rows,
    const uint8_t *pixels, long width, RostrumExtent region, uint8_t *alpha, uint8_t *instances,
    RostrumExtent *extents);

#pragma clang assume_nonnull end
