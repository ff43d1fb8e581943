// The loops over every pixel that measure a frame's graphic qualities. Pixels are RGBA.
#pragma once

#include <stdint.h>

#pragma clang assume_nonnull begin

/// A straight edge along one row or column: the boundary before `position`, from `start` up to `end`.
typedef struct {
    uint16_t isUpright, position, start, end;
} RostrumSeam;

/// Finds the exactly level and upright edges that are at least `shortest` pixels long, and returns
/// how many of them were written. `steps` is room for one byte for each pixel.
long rostrum_find_seams(
    const uint8_t *pixels, long width, long height, long shortest, uint8_t *steps, RostrumSeam *seams,
    long capacity);

/// For each whole block of `side` pixels each way, the span of values in its most varied colour.
/// A block takes in the next row and column, so that no edge can hide between two.
void rostrum_block_ranges(const uint8_t *pixels, long width, long height, long side, float *ranges);

/// Cuts brightness into `columns` x `rows` blocks of 4x4, scaled to lie within 2, and repeats the
/// last pixels where the blocks reach past the picture.
void rostrum_cut_luma(const float *luma, long width, long height, long columns, long rows, float *output);

/// Writes how far each level rises above the highest pass that leads to it from the picture's edge. Whatever is bright
/// and reaches the edge becomes 0, and a bright shape that something darker encloses is left.
void rostrum_enclosed_levels(const float *levels, long width, long height, float *rises);

#pragma clang assume_nonnull end
