// Finds fonts with fontconfig, draws text with libass, and lays the result over pictures.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "pixels.h"

typedef struct TextFont TextFont;

/// The installed font that has `letter` and is nearest to `families`, one to a line and the best first.
TextFont *_Nullable text_font_find(const char *_Nonnull families, bool bold, uint32_t letter);
void text_font_free(TextFont *_Nonnull font);
const char *_Nonnull text_font_family(const TextFont *_Nonnull font);
bool text_font_has(const TextFont *_Nonnull font, uint32_t letter);
/// How far its line reaches above and below the baseline, in ems. libass sizes a font by the sum of the two.
double text_font_ascent(const TextFont *_Nonnull font);
double text_font_descent(const TextFont *_Nonnull font);

/// A shape of one colour, whose place is in pixels of the frame.
typedef struct {
    const uint8_t *_Nonnull coverage;
    ptrdiff_t stride, x, y, width, height;
    uint8_t red, green, blue, opacity;
} TextMask;

typedef struct TextPainter TextPainter;

TextPainter *_Nullable text_painter_new(int width, int height);
void text_painter_free(TextPainter *_Nonnull painter);
/// Draws what an ASS script shows at time 0, and returns whether it could.
bool text_painter_draw(TextPainter *_Nonnull painter, const char *_Nonnull script);
/// Gives the next mask of the drawing, from the bottom up, or false after the last. It lasts until the next drawing.
bool text_painter_next(TextPainter *_Nonnull painter, TextMask *_Nonnull mask);

/// Where a sheet lies in a plane, in its samples, and the pixels of the frame that each of those covers.
typedef struct {
    ptrdiff_t x, y, width, height, cell_width, cell_height;
} TextSheet;

/// Lays a mask, in the colour `sample`, on a sheet that turns each sample beneath it into `sample * keep + add`.
void text_sheet_add(TextSheet sheet, TextMask mask, float sample, float *_Nonnull keep, float *_Nonnull add);
void text_sheet_apply(TextSheet sheet, const float *_Nonnull keep, const float *_Nonnull add, PixelPlane plane);
