#include "resample.h"

#include <stdlib.h>
#include <string.h>

#include "loops.h"

// Samples are centred on zero and held in 16 bits: in 256ths of a level on their way across, and 128ths on their way
// down. Each pass keeps the top halves of its products, which loses two of those bits.
enum { LANES = taps_batch, RING = 2 * LANES };
_Static_assert(taps_most <= LANES, "the ring must hold a whole band beside the rows that are still needed");

typedef uint8_t Bytes __attribute__((vector_size(LANES), aligned(1)));
typedef int16_t Samples __attribute__((vector_size(2 * LANES)));
typedef uint16_t Unsigned __attribute__((vector_size(2 * LANES)));
typedef int32_t Products __attribute__((vector_size(4 * LANES)));

// These are macros because a function may not pass wide vectors between clones.
#define WIDE(samples) __builtin_convertvector(samples, Products)
#define WEIGHED(samples, weights) __builtin_convertvector(WIDE(samples) * WIDE(weights) >> 16, Samples)
#define ALL(value) ((Samples){0} + (int16_t)(value))
#define ZIP(a, b, n)                                                                                               \
    __builtin_shufflevector(                                                                                       \
        a, b, n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19, n + 4, n + 20, n + 5, n + 21, n + 6, n + 22, \
        n + 7, n + 23)
#define TRANSPOSE(tile)                                               \
    _Pragma("unroll") for (int round = 0; round < 4; round++) {       \
        __typeof__(tile) zipped;                                      \
        _Pragma("unroll") for (int i = 0; i < LANES / 2; i++) {       \
            zipped[2 * i] = ZIP(tile[i], tile[i + LANES / 2], 0);     \
            zipped[2 * i + 1] = ZIP(tile[i], tile[i + LANES / 2], 8); \
        }                                                             \
        memcpy(tile, zipped, sizeof zipped);                          \
    }

INLINE ptrdiff_t batches(ptrdiff_t count) { return (count + LANES - 1) / LANES; }

/// Reads the band of rows from `top` as one vector for each column.
INLINE void read_band(PixelPlane source, ptrdiff_t top, Samples *band) {
    const uint8_t *lines[LANES];
    for (int i = 0; i < LANES; i++) lines[i] = row_of(source, least(top + i, source.height - 1));
    for (ptrdiff_t x = 0; x < source.width; x += LANES) {
        Bytes tile[LANES];
        for (int i = 0; i < LANES; i++) tile[i] = *(const Bytes *)(lines[i] + x);
        TRANSPOSE(tile)
        for (int i = 0; i < LANES; i++) band[x + i] = (Samples)(__builtin_convertvector(tile[i] ^ 128, Unsigned) << 8);
    }
}

/// Resamples a band's columns, and writes it as rows of `length` vectors.
INLINE void go_across(const Samples *band, PixelTaps taps, ptrdiff_t count, Samples *lines, ptrdiff_t length) {
    for (ptrdiff_t batch = 0; batch < length; batch++) {
        Samples tile[LANES];
        for (int i = 0; i < LANES; i++) {
            const Samples *in = band + taps.firsts[batch * LANES + i];
            const int16_t *weights = taps.weights + (batch * LANES + i) * count;
            // Each product is rounded down, by a half on average.
            Samples sum = ALL(count / 2);
            for (ptrdiff_t tap = 0; tap < count; tap++) sum += WEIGHED(in[tap], ALL(weights[tap]));
            tile[i] = sum + sum;
        }
        TRANSPOSE(tile)
        for (int i = 0; i < LANES; i++) lines[i * length + batch] = tile[i];
    }
}

/// Makes row `y` of the target from the ring's rows.
INLINE void go_down(const Samples *ring, PixelTaps taps, ptrdiff_t count, PixelPlane target, ptrdiff_t y) {
    const Samples *lines[taps_most];
    Samples weights[taps_most];
    for (ptrdiff_t tap = 0; tap < count; tap++) {
        lines[tap] = ring + (taps.firsts[y] + tap) % RING * batches(target.width);
        weights[tap] = ALL(taps.weights[y * count + tap]);
    }
    uint8_t *out = row_of(target, y);
    for (ptrdiff_t batch = 0, left = target.width; left > 0; batch++, left -= LANES) {
        Samples sum = ALL(32 * 128 + 16 + count / 2);
        for (ptrdiff_t tap = 0; tap < count; tap++) sum += WEIGHED(lines[tap][batch], weights[tap]);
        sum = __builtin_elementwise_min(__builtin_elementwise_max(sum >> 5, ALL(0)), ALL(255));
        const Bytes levels = __builtin_convertvector(sum, Bytes);
        if (left >= LANES) {
            *(Bytes *)(out + batch * LANES) = levels;
        } else {
            const Bytes last = levels;
            memcpy(out + batch * LANES, &last, left);
        }
    }
}

// The usual counts of taps are spelled out, so that their loops are unrolled.
#define FOR_COUNT(taps, call)                              \
    switch (taps.count) {                                  \
    case 6: { const ptrdiff_t count = 6; call; } break;    \
    case 8: { const ptrdiff_t count = 8; call; } break;    \
    case 10: { const ptrdiff_t count = 10; call; } break;  \
    default: { const ptrdiff_t count = taps.count; call; } \
    }

VECTORISED void resample(
    PixelPlane source, PixelPlane target, PixelTaps columns, PixelTaps rows, Samples *band, Samples *ring) {
    const ptrdiff_t length = batches(target.width);
    for (ptrdiff_t top = 0, y = 0; y < target.height; top += LANES) {
        read_band(source, top, band);
        FOR_COUNT(columns, go_across(band, columns, count, ring + top % RING * length, length))
        for (; y < target.height && rows.firsts[y] + rows.count <= top + LANES; y++) {
            FOR_COUNT(rows, go_down(ring, rows, count, target, y))
        }
    }
}

bool pixels_resample(PixelPlane source, PixelPlane target, PixelTaps columns, PixelTaps rows) {
    const ptrdiff_t band = LANES * batches(source.width), ring = RING * batches(target.width);
    Samples *scratch = aligned_alloc(sizeof(Samples), (band + ring) * sizeof(Samples));
    if (!scratch) return false;
    resample(source, target, columns, rows, scratch, scratch + band);
    free(scratch);
    return true;
}
