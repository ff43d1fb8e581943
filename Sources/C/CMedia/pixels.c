#include "pixels.h"

#include <math.h>
#include <string.h>
#include <zimg.h>

#include "loops.h"

// Explicit vectors keep the loop that sees every frame quick in debug builds too.
typedef uint8_t Bytes __attribute__((vector_size(32), aligned(1)));
typedef uint16_t Words __attribute__((vector_size(64), aligned(1)));
enum { CELL_LANES = 8 };
typedef uint16_t CellWords __attribute__((vector_size(2 * CELL_LANES), aligned(1)));
typedef int32_t CellSums __attribute__((vector_size(4 * CELL_LANES)));

INLINE float larger(float a, float b) { return a > b ? a : b; }
INLINE float within(float value, float limit) { return larger(value < limit ? value : limit, 0); }

INLINE float apply(const ColourMatrix *matrix, int row, float a, float b, float c) {
    const float *factors = matrix->rows + 4 * row;
    return factors[0] * a + factors[1] * b + factors[2] * c + factors[3];
}

bool pixels_filter(const zimg_filter_graph *graph, PixelPlane source, PixelPlane target, void *scratch) {
    const zimg_image_buffer_const input = {ZIMG_API_VERSION, {{source.start, source.stride, ZIMG_BUFFER_MAX}}};
    const zimg_image_buffer output = {ZIMG_API_VERSION, {{target.start, target.stride, ZIMG_BUFFER_MAX}}};
    return zimg_filter_graph_process(graph, &input, &output, scratch, NULL, NULL, NULL, NULL) == ZIMG_ERROR_SUCCESS;
}

/// Adds the top ten bits of each sample in a row to `sums`.
INLINE void add_row(PixelPlane source, ptrdiff_t y, uint16_t *sums) {
    const uint8_t *bytes = row_of(source, y);
    const uint16_t *words = row_of(source, y);
    const uint16_t shift = most(0, source.depth - 10);
    ptrdiff_t x = 0;
    if (source.depth > 8) {
        for (; x + 32 <= source.width; x += 32) *(Words *)(sums + x) += *(Words *)(words + x) >> shift;
        for (; x < source.width; x++) sums[x] += words[x] >> shift;
    } else {
        for (; x + 32 <= source.width; x += 32) {
            *(Words *)(sums + x) += __builtin_convertvector(*(Bytes *)(bytes + x), Words);
        }
        for (; x < source.width; x++) sums[x] += bytes[x];
    }
}

VECTORISED void average(PixelPlane source, PixelPlane target, int rows) {
    // Each cell is summed as whole vectors, the last of which is masked, so the row has room to spare.
    uint16_t sums[source.width + CELL_LANES];
    int32_t lefts[target.width], counts[target.width];
    float shares[target.width];
    for (ptrdiff_t x = 0; x < target.width; x++) {
        lefts[x] = x * source.width / target.width;
        counts[x] = most(1, (x + 1) * source.width / target.width - lefts[x]);
        shares[x] = (float)(1 << (16 - least(source.depth, 10))) / counts[x];
    }
    const CellSums places = {0, 1, 2, 3, 4, 5, 6, 7};
    for (ptrdiff_t y = 0; y < target.height; y++) {
        const ptrdiff_t top = y * source.height / target.height;
        const ptrdiff_t height = most(1, (y + 1) * source.height / target.height - top), read = least(rows, height);
        memset(sums, 0, sizeof sums);
        for (ptrdiff_t row = 0; row < read; row++) add_row(source, top + (2 * row + 1) * height / (2 * read), sums);
        uint16_t *out = row_of(target, y);
        const float row_share = 1.0f / read;
        for (ptrdiff_t x = 0; x < target.width; x++) {
            CellSums sum = {0};
            for (int32_t column = 0; column < counts[x]; column += CELL_LANES) {
                const CellSums part = __builtin_convertvector(*(CellWords *)(sums + lefts[x] + column), CellSums);
                sum += part & (places < counts[x] - column);
            }
            out[x] = (int32_t)(__builtin_reduce_add(sum) * shares[x] * row_share + 0.5f);
        }
    }
}

void pixels_average(PixelPlane source, PixelPlane target, int rows) { average(source, target, rows); }

void pixels_turn(PixelPlane source, PixelPlane target, bool reverses_x, bool reverses_y, bool transposes) {
    const ptrdiff_t size = source.depth > 8 ? 2 : 1, band = 32;
    const uint8_t *corner = row_of(source, reverses_y ? source.height - 1 : 0);
    if (reverses_x) corner += (source.width - 1) * size;
    const ptrdiff_t along = reverses_x ? -size : size, down = reverses_y ? -source.stride : source.stride;
    const ptrdiff_t step_x = transposes ? down : along, step_y = transposes ? along : down;
    // Narrow bands keep the rows that a transposition reads in the cache.
    for (ptrdiff_t left = 0; left < target.width; left += band) {
        const ptrdiff_t right = least(left + band, target.width);
        for (ptrdiff_t y = 0; y < target.height; y++) {
            const uint8_t *in = corner + y * step_y;
            uint8_t *bytes = row_of(target, y);
            uint16_t *words = row_of(target, y);
            if (size == 1) {
                for (ptrdiff_t x = left; x < right; x++) bytes[x] = in[x * step_x];
            } else {
                for (ptrdiff_t x = left; x < right; x++) words[x] = *(const uint16_t *)(in + x * step_x);
            }
        }
    }
}

VECTORISED void mix(
    PixelPlane target, PixelPlane first, float first_weight, PixelPlane second, float second_weight, float offset) {
    const float rounded = offset + 0.5f;
    for (ptrdiff_t y = 0; y < target.height; y++) {
        if (target.depth > 8) {
            uint16_t *out = row_of(target, y), *a = row_of(first, y), *b = row_of(second, y);
            for (ptrdiff_t x = 0; x < target.width; x++) out[x] = a[x] * first_weight + b[x] * second_weight + rounded;
        } else {
            uint8_t *out = row_of(target, y), *a = row_of(first, y), *b = row_of(second, y);
            for (ptrdiff_t x = 0; x < target.width; x++) out[x] = a[x] * first_weight + b[x] * second_weight + rounded;
        }
    }
}

void pixels_mix(
    PixelPlane target, PixelPlane first, float first_weight, PixelPlane second, float second_weight, float offset) {
    mix(target, first, first_weight, second, second_weight, offset);
}

INLINE float sample_at(PixelPlane plane, ptrdiff_t x, ptrdiff_t y) {
    return plane.depth > 8 ? ((uint16_t *)row_of(plane, y))[x] : ((uint8_t *)row_of(plane, y))[x];
}

void pixels_flatten(PixelPlane source, PixelPlane alpha, float ground, PixelPlane target) {
    const int wide = alpha.width > source.width, tall = alpha.height > source.height;
    const float top = (1 << alpha.depth) - 1;
    for (ptrdiff_t y = 0; y < target.height; y++) {
        const ptrdiff_t upper = y << tall, lower = least(upper + tall, alpha.height - 1);
        for (ptrdiff_t x = 0; x < target.width; x++) {
            const ptrdiff_t left = x << wide, right = least(left + wide, alpha.width - 1);
            const float opacity = within((sample_at(alpha, left, upper) + sample_at(alpha, right, lower)) / (2 * top), 1);
            const float value = ground + opacity * (sample_at(source, x, y) - ground) + 0.5f;
            if (target.depth > 8) {
                ((uint16_t *)row_of(target, y))[x] = value;
            } else {
                ((uint8_t *)row_of(target, y))[x] = value;
            }
        }
    }
}

void pixels_tally_outline(const uint8_t *rgba, ptrdiff_t width, ptrdiff_t height, ptrdiff_t step, double *levels) {
    // Two pixels in, a soft edge has the colour of what it surrounds.
    const ptrdiff_t reach = 2;
    for (ptrdiff_t y = 0; y < height; y += step) {
        const uint8_t *row = rgba + 4 * width * y;
        const uint8_t *above = rgba + 4 * width * most(0, y - reach);
        const uint8_t *below = rgba + 4 * width * least(height - 1, y + reach);
        for (ptrdiff_t x = 0; x < width; x++) {
            const uint8_t *own = row + 4 * x;
            const ptrdiff_t beside = least(row[4 * most(0, x - reach) + 3], row[4 * least(width - 1, x + reach) + 3]);
            const ptrdiff_t clearest = least(least(own[3], beside), least(above[4 * x + 3], below[4 * x + 3]));
            if (own[3] >= 16 && clearest < 224) levels[(77 * own[0] + 150 * own[1] + 29 * own[2]) >> 8] += own[3];
        }
    }
}

INLINE float look_up(const float *table, float place) {
    return table[(int)(within(place, 1) * (light_table_size - 1) + 0.5f)];
}

/// Scales all three channels alike, so that a highlight keeps its hue as it is dimmed.
INLINE void tone_map(const ToneMap *tone, float red, float green, float blue, float *out) {
    const float r = look_up(tone->light, red), g = look_up(tone->light, green), b = look_up(tone->light, blue);
    const float luminance = 0.2627f * r + 0.678f * g + 0.0593f * b;
    const float gain = look_up(tone->gain, sqrtf(luminance / tone->light[light_table_size - 1]));
    float light[3];
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = larger(0, gain * apply(&tone->gamut, channel, r, g, b));
    }
    const float top = larger(light[0], larger(light[1], light[2]));
    float scale = 1;
    if (top > tone->knee && tone->peak > 1) {
        const float room = 1 - tone->knee, over = (top - tone->knee) / room, limit = (tone->peak - tone->knee) / room;
        scale = (tone->knee + room * within(over * (1 + over / (limit * limit)) / (1 + over), 1)) / top;
    }
    for (int channel = 0; channel < 3; channel++) out[channel] = look_up(tone->level, sqrtf(light[channel] * scale));
}

void pixels_map_tone(const ToneMap *tone, float *rgb) { tone_map(tone, rgb[0], rgb[1], rgb[2], rgb); }

VECTORISED void to_rgba(const PixelPlane *planes, ColourMatrix matrix, const ToneMap *tone, uint8_t *rgba) {
    const ptrdiff_t width = planes[0].width;
    for (ptrdiff_t y = 0; y < planes[0].height; y++) {
        const uint16_t *a = row_of(planes[0], y), *b = row_of(planes[1], y), *c = row_of(planes[2], y);
        uint32_t *out = (uint32_t *)rgba + y * width;
        if (tone) {
            for (ptrdiff_t x = 0; x < width; x++) {
                float rgb[3];
                tone_map(
                    tone, apply(&matrix, 0, a[x], b[x], c[x]), apply(&matrix, 1, a[x], b[x], c[x]),
                    apply(&matrix, 2, a[x], b[x], c[x]), rgb);
                const int32_t red = rgb[0] + 0.5f, green = rgb[1] + 0.5f, blue = rgb[2] + 0.5f;
                out[x] = 0xff000000 | blue << 16 | green << 8 | red;
            }
            continue;
        }
        for (ptrdiff_t x = 0; x < width; x++) {
            const int32_t red = within(apply(&matrix, 0, a[x], b[x], c[x]), 1) * 255 + 0.5f;
            const int32_t green = within(apply(&matrix, 1, a[x], b[x], c[x]), 1) * 255 + 0.5f;
            const int32_t blue = within(apply(&matrix, 2, a[x], b[x], c[x]), 1) * 255 + 0.5f;
            out[x] = 0xff000000 | blue << 16 | green << 8 | red;
        }
    }
}

void pixels_to_rgba(const PixelPlane *planes, ColourMatrix matrix, const ToneMap *tone, uint8_t *rgba) {
    to_rgba(planes, matrix, tone, rgba);
}

VECTORISED void from_rgba(const uint8_t *rgba, const uint8_t *backdrop, ColourMatrix matrix, const PixelPlane *planes) {
    const ptrdiff_t width = planes[0].width;
    const float under_red = backdrop[0], under_green = backdrop[1], under_blue = backdrop[2];
    for (ptrdiff_t y = 0; y < planes[0].height; y++) {
        uint8_t *a = row_of(planes[0], y), *b = row_of(planes[1], y), *c = row_of(planes[2], y);
        const uint32_t *in = (const uint32_t *)rgba + y * width;
#pragma clang loop vectorize(assume_safety)
        for (ptrdiff_t x = 0; x < width; x++) {
            const float alpha = (int32_t)(in[x] >> 24) * (1 / 255.0f);
            const float red = under_red + alpha * ((int32_t)(in[x] & 255) - under_red);
            const float green = under_green + alpha * ((int32_t)(in[x] >> 8 & 255) - under_green);
            const float blue = under_blue + alpha * ((int32_t)(in[x] >> 16 & 255) - under_blue);
            a[x] = (int32_t)within(apply(&matrix, 0, red, green, blue) + 0.5f, 255);
            b[x] = (int32_t)within(apply(&matrix, 1, red, green, blue) + 0.5f, 255);
            c[x] = (int32_t)within(apply(&matrix, 2, red, green, blue) + 0.5f, 255);
        }
    }
}

VECTORISED void toned_from_rgba(
    const uint8_t *rgba, const uint8_t *backdrop, const ToneMap *tone, ColourMatrix matrix, const PixelPlane *planes) {
    for (ptrdiff_t y = 0; y < planes[0].height; y++) {
        for (ptrdiff_t x = 0; x < planes[0].width; x++, rgba += 4) {
            float rgb[3];
            for (int channel = 0; channel < 3; channel++) {
                rgb[channel] = (backdrop[channel] + rgba[3] / 255.0f * (rgba[channel] - backdrop[channel])) / 255;
            }
            tone_map(tone, rgb[0], rgb[1], rgb[2], rgb);
            for (int plane = 0; plane < 3; plane++) {
                uint16_t *row = row_of(planes[plane], y);
                row[x] = within(apply(&matrix, plane, rgb[0], rgb[1], rgb[2]) + 0.5f, 1023);
            }
        }
    }
}

void pixels_from_rgba(
    const uint8_t *rgba, const uint8_t *backdrop, const ToneMap *tone, ColourMatrix matrix, const PixelPlane *planes) {
    if (tone) {
        toned_from_rgba(rgba, backdrop, tone, matrix, planes);
    } else {
        from_rgba(rgba, backdrop, matrix, planes);
    }
}
