// The loops over pixels that neither FFmpeg nor zimg offers at the speed or in the form that is needed.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct zimg_filter_graph;

/// A view of one plane of a picture. Samples take one byte, or two when `depth` is above 8.
typedef struct {
    uint8_t *_Nonnull start;
    ptrdiff_t stride;
    ptrdiff_t width, height, depth;
} PixelPlane;

/// Runs a graph over one plane, and returns whether it could. Swift cannot see the fields of zimg's buffers.
bool pixels_filter(
    const struct zimg_filter_graph *_Nonnull graph, PixelPlane source, PixelPlane target, void *_Nonnull scratch);

/// Shrinks `source` into the 16-bit `target` by the mean of each cell, reading at most `rows` of a cell's rows.
void pixels_average(PixelPlane source, PixelPlane target, int rows);

/// Copies `source`, reversing the axes named and then swapping the two if `transposes`.
void pixels_turn(PixelPlane source, PixelPlane target, bool reverses_x, bool reverses_y, bool transposes);

/// Sets `target` to `first` x `first_weight` + `second` x `second_weight` + `offset`, which must stay in range.
void pixels_mix(
    PixelPlane target, PixelPlane first, float first_weight, PixelPlane second, float second_weight, float offset);

/// Lays `source` over the sample `ground`. `alpha` has the same depth, and may have more samples.
void pixels_flatten(PixelPlane source, PixelPlane alpha, float ground, PixelPlane target);

/// Adds to each of 256 `levels` the opacity of those pixels of that brightness that are or lie beside transparency,
/// in every `step`th row.
void pixels_tally_outline(
    const uint8_t *_Nonnull rgba, ptrdiff_t width, ptrdiff_t height, ptrdiff_t step, double *_Nonnull levels);

/// Three rows of three factors and an offset.
typedef struct {
    float rows[12];
} ColourMatrix;

enum { light_table_size = 4096 };

/// The way from one transfer curve and gamut to another. Light is 1 at reference white.
typedef struct {
    /// The light of each signal from 0 to 1.
    const float *_Nonnull light;
    /// The display's gain for each luminance, by the square root of its share of the brightest light.
    const float *_Nonnull gain;
    /// The new signal, from 0 to 255, of each light from 0 to 1, by its square root.
    const float *_Nonnull level;
    ColourMatrix gamut;
    /// Light above `knee` is rolled off, so that `peak` comes to 1.
    float knee, peak;
} ToneMap;

/// Leads one pixel's red, green and blue from signals of 0 to 1 to new ones of 0 to 255.
void pixels_map_tone(const ToneMap *_Nonnull tone, float *_Nonnull rgb);

/// Turns three 16-bit planes into RGBA. `matrix` gives red, green and blue from 0 to 1.
void pixels_to_rgba(
    const PixelPlane *_Nonnull planes, ColourMatrix matrix, const ToneMap *_Nullable tone, uint8_t *_Nonnull rgba);

/// Turns RGBA, laid over the colour `backdrop`, into three planes: of 8 bits, or with a `tone` of 10.
void pixels_from_rgba(
    const uint8_t *_Nonnull rgba, const uint8_t *_Nonnull backdrop, const ToneMap *_Nullable tone, ColourMatrix matrix,
    const PixelPlane *_Nonnull planes);
