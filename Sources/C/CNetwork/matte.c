#include "matte.h"

#include <stdlib.h>

#include "lanes.h"

typedef float Three __attribute__((ext_vector_type(3)));
typedef float Four __attribute__((ext_vector_type(4), aligned(4), may_alias));

/// Colours that differ by less than about the root of this, in levels, are taken for noise.
static const float noise = 100;
/// Steepens the result, which clears the faint copy of the photo's texture that the filter leaves.
static const float contrast = 1.8f;

INLINE long clamped(long index, long count) { return index < 0 ? 0 : index < count ? index : count - 1; }

INLINE float dot(Three a, Three b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

INLINE Three cross(Three a, Three b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

INLINE Three colour(const uint8_t *pixel) { return (Three){pixel[0], pixel[1], pixel[2]}; }

/// The least-squares fit over the 3x3 pixels round one.
static Four fit(const uint8_t *pixels, const float *mask, long width, long height, long x, long y) {
    Three colours[9], mean = 0;
    float values[9], level = 0;
    for (int i = 0; i < 9; i++) {
        long index = clamped(y + i / 3 - 1, height) * width + clamped(x + i % 3 - 1, width);
        mean += (colours[i] = colour(pixels + 4 * index)) / 9;
        level += (values[i] = mask[index]) / 9;
    }
    Three red = {noise, 0, 0}, green = {0, noise, 0}, blue = {0, 0, noise}, shared = 0;
    for (int i = 0; i < 9; i++) {
        Three centred = colours[i] - mean, share = centred / 9;
        red += share * centred.x, green += share * centred.y, blue += share * centred.z;
        shared += share * (values[i] - level);
    }
    // Cramer's rule, on the symmetric covariance.
    Three first = cross(green, blue);
    Three slope = {dot(first, shared), dot(cross(blue, red), shared), dot(cross(red, green), shared)};
    slope /= dot(red, first);
    return (Four){slope.x, slope.y, slope.z, level - dot(slope, mean)};
}

bool rostrum_fit_matte(
    const uint8_t *pixels, const float *mask, long width, long height, float *coefficients) {
    Four *fits = malloc(width * height * sizeof *fits);
    if (!fits) return false;
    for (long index = 0; index < width * height; index++) {
        fits[index] = fit(pixels, mask, width, height, index % width, index / width);
    }
    for (long y = 0; y < height; y++) {
        for (long x = 0; x < width; x++) {
            Four sum = 0;
            for (int i = 0; i < 9; i++) {
                sum += fits[clamped(y + i / 3 - 1, height) * width + clamped(x + i % 3 - 1, width)];
            }
            ((Four *)coefficients)[y * width + x] = sum / 9;
        }
    }
    free(fits);
    return true;
}

/// Where a pixel of the photo falls among those of the matte, along one axis.
typedef struct {
    long before, after, nearest;
    float share;
} Place;

INLINE Place place(long index, float step, long count) {
    float centre = (index + 0.5f) * step + 0.5f;
    long after = (long)centre;
    return (Place){
        clamped(after - 1, count), clamped(after, count), clamped((long)(centre - 0.5f), count),
        centre - after};
}

INLINE Four between(const Four *row, Place at) {
    return row[at.before] + at.share * (row[at.after] - row[at.before]);
}

INLINE void include(RostrumExtent *extent, long x, long y) {
    if (x < extent->left) extent->left = x;
    if (y < extent->top) extent->top = y;
    if (x >= extent->right) extent->right = x + 1;
    extent->bottom = y + 1;
}

void rostrum_apply_matte(
    const float *coefficients, const uint8_t *subjects, long columns, long rows,
    const uint8_t *pixels, long width, RostrumExtent region, uint8_t *alpha, uint8_t *instances,
    RostrumExtent *extents) {
    const Four *fits = (const Four *)coefficients;
    float across = (float)columns / (region.right - region.left);
    float down = (float)rows / (region.bottom - region.top);
    for (long y = region.top; y < region.bottom; y++) {
        Place row = place(y - region.top, down, rows);
        for (long x = region.left; x < region.right; x++) {
            Place column = place(x - region.left, across, columns);
            uint8_t subject = subjects[row.nearest * columns + column.nearest];
            if (!subject) continue;
            Four above = between(fits + row.before * columns, column);
            Four line = above + row.share * (between(fits + row.after * columns, column) - above);
            long index = y * width + x;
            float value = dot(line.xyz, colour(pixels + 4 * index)) + line.w;
            float level = 255 * contrast * (value - 0.5f) + 128;
            if (!(level >= 1)) continue;
            alpha[index] = level < 255 ? (uint8_t)level : 255;
            instances[index] = subject;
            include(extents + subject, x, y);
        }
    }
}
