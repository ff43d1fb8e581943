#include "text.h"

static inline ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) { return a < b ? a : b; }
static inline ptrdiff_t most(ptrdiff_t a, ptrdiff_t b) { return a > b ? a : b; }

/// The sum of a mask's coverage over the cell whose corner is at `x` and `y` in it.
static inline int cell_coverage(TextSheet sheet, TextMask mask, ptrdiff_t x, ptrdiff_t y) {
    int sum = 0;
    for (ptrdiff_t row = most(0, y); row < least(mask.height, y + sheet.cell_height); row++) {
        for (ptrdiff_t column = most(0, x); column < least(mask.width, x + sheet.cell_width); column++) {
            sum += mask.coverage[row * mask.stride + column];
        }
    }
    return sum;
}

void text_sheet_add(TextSheet sheet, TextMask mask, float sample, float *keep, float *add) {
    const ptrdiff_t across = sheet.cell_width, down = sheet.cell_height;
    const float unit = mask.opacity / (255.0f * 255.0f * across * down);
    const ptrdiff_t left = most(sheet.x, mask.x / across), top = most(sheet.y, mask.y / down);
    const ptrdiff_t right = least(sheet.x + sheet.width, (mask.x + mask.width + across - 1) / across);
    const ptrdiff_t bottom = least(sheet.y + sheet.height, (mask.y + mask.height + down - 1) / down);
    for (ptrdiff_t y = top; y < bottom; y++) {
        for (ptrdiff_t x = left; x < right; x++) {
            const int coverage = across * down == 1 ? mask.coverage[(y - mask.y) * mask.stride + x - mask.x]
                                                    : cell_coverage(sheet, mask, x * across - mask.x, y * down - mask.y);
            const ptrdiff_t place = (y - sheet.y) * sheet.width + x - sheet.x;
            keep[place] -= unit * coverage * keep[place];
            add[place] += unit * coverage * (sample - add[place]);
        }
    }
}

void text_sheet_apply(TextSheet sheet, const float *restrict keep, const float *restrict add, PixelPlane plane) {
    for (ptrdiff_t y = 0; y < sheet.height; y++, keep += sheet.width, add += sheet.width) {
        uint8_t *row = plane.start + (sheet.y + y) * plane.stride;
        if (plane.depth > 8) {
            uint16_t *samples = (uint16_t *)row + sheet.x;
            for (ptrdiff_t x = 0; x < sheet.width; x++) samples[x] = samples[x] * keep[x] + add[x] + 0.5f;
        } else {
            uint8_t *samples = row + sheet.x;
            for (ptrdiff_t x = 0; x < sheet.width; x++) samples[x] = samples[x] * keep[x] + add[x] + 0.5f;
        }
    }
}
