// Resampling for a window that is different in every frame, where zimg takes longer to set up than to run.
#pragma once

#include "pixels.h"

enum {
    /// The weights of one sample add up to this.
    taps_unit = 1 << 14,
    /// The most samples that one may be made from.
    taps_most = 12,
    /// Samples are made this many at a time.
    taps_batch = 16,
};

/// How each new sample along an axis is made from `count` old ones in a row.
typedef struct {
    /// The first old sample of each new one, in order. The list is filled out to a multiple of `taps_batch`.
    const int32_t *_Nonnull firsts;
    /// `count` weights for each of `firsts`.
    const int16_t *_Nonnull weights;
    ptrdiff_t count;
} PixelTaps;

/// Resamples one 8-bit plane into another, and returns whether it had the memory.
///
/// The rows of `source` are read up to the next multiple of `taps_batch` bytes.
bool pixels_resample(PixelPlane source, PixelPlane target, PixelTaps columns, PixelTaps rows);
