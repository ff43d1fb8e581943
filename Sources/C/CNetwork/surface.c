#include "surface.h"

#include <stdbool.h>
#include <stdlib.h>

#include "lanes.h"

// A step of fewer levels may be noise. A seam survives a gap of a few pixels, where the two sides
// happen to match, and it is mostly edge.
enum { LEAST_STEP = 7, LONGEST_GAP = 5, LEAST_PERCENT = 75 };

// Steps are compared with those this far away on each side.
enum { MARGIN = 3 };

INLINE long least(long a, long b) { return a < b ? a : b; }
INLINE uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }
INLINE uint8_t smaller(uint8_t a, uint8_t b) { return a < b ? a : b; }
INLINE uint8_t distance(uint8_t a, uint8_t b) { return larger(a, b) - smaller(a, b); }

/// The largest difference in any colour between each pixel and the one `across` pixels before it.
VECTORISED void measure_steps(const uint8_t *restrict pixels, long count, long across, uint8_t *restrict steps) {
    for (long i = 0; i < across; i++) steps[i] = 0;
    for (long i = across; i < count; i++) {
        const uint8_t *a = pixels + 4 * i, *b = a - 4 * across;
        steps[i] = larger(distance(a[0], b[0]), larger(distance(a[1], b[1]), distance(a[2], b[2])));
    }
}

/// Marks the steps that are about the highest beside them, and stand clear on at least one side.
/// Scaling can share a seam's step between two pixels, and then both are marked.
VECTORISED void mark_peaks(const uint8_t *restrict steps, long count, long across, uint8_t *restrict peaks) {
    for (long i = 0; i < count; i++) {
        uint8_t own = steps[i], beside = larger(steps[i - across], steps[i + across]);
        uint8_t beyond = smaller(steps[i - MARGIN * across], steps[i + MARGIN * across]);
        peaks[i] = (own >= LEAST_STEP) & (own >= beside - beside / 4) & (own / 2 > beyond);
    }
}

typedef struct {
    int start, end, peaks;
} Run;

typedef struct {
    RostrumSeam *seams;
    long count, capacity, shortest;
} Found;

static void close_run(Run run, bool is_upright, long position, Found *found) {
    long length = run.end - run.start;
    if (length < found->shortest || 100 * run.peaks < LEAST_PERCENT * length) return;
    if (found->count == found->capacity) return;
    found->seams[found->count++] = (RostrumSeam){is_upright, position, run.start, run.end};
}

INLINE void extend(Run *run, int at, bool is_upright, long position, Found *found) {
    if (at - run->end > LONGEST_GAP || run->peaks == 0) {
        if (run->end - run->start >= found->shortest) close_run(*run, is_upright, position, found);
        *run = (Run){at, at, 0};
    }
    run->end = at + 1;
    run->peaks++;
}

long rostrum_find_seams(
    const uint8_t *pixels, long width, long height, long shortest, uint8_t *steps, RostrumSeam *seams,
    long capacity) {
    Found found = {seams, 0, capacity, shortest};
    if (least(width, height) <= 2 * MARGIN) return 0;
    uint8_t peaks[width];
    Run columns[width];

    measure_steps(pixels, width * height, width, steps);
    for (long y = MARGIN; y < height - MARGIN; y++) {
        Run run = {0};
        mark_peaks(steps + y * width, width, width, peaks);
        for (int x = 0; x < width; x++) {
            if (peaks[x]) extend(&run, x, false, y, &found);
        }
        close_run(run, false, y, &found);
    }

    measure_steps(pixels, width * height, 1, steps);
    for (long x = 0; x < width; x++) columns[x] = (Run){0};
    for (int y = 0; y < height; y++) {
        mark_peaks(steps + y * width + MARGIN, width - 2 * MARGIN, 1, peaks + MARGIN);
        for (long x = MARGIN; x < width - MARGIN; x++) {
            if (peaks[x]) extend(columns + x, y, true, x, &found);
        }
    }
    for (long x = 0; x < width; x++) close_run(columns[x], true, x, &found);
    return found.count;
}

VECTORISED void widen_bounds(const uint8_t *restrict row, long count, uint8_t *restrict low, uint8_t *restrict high) {
    for (long i = 0; i < count; i++) low[i] = smaller(low[i], row[i]), high[i] = larger(high[i], row[i]);
}

void rostrum_block_ranges(const uint8_t *pixels, long width, long height, long side, float *ranges) {
    uint8_t low[4 * width], high[4 * width];
    for (long top = 0; top + side <= height; top += side) {
        for (long i = 0; i < 4 * width; i++) low[i] = 255, high[i] = 0;
        for (long y = top; y < least(top + side + 1, height); y++) {
            widen_bounds(pixels + 4 * y * width, 4 * width, low, high);
        }
        for (long left = 0; left + side <= width; left += side) {
            uint8_t range = 0;
            for (int colour = 0; colour < 3; colour++) {
                uint8_t lowest = 255, highest = 0;
                for (long x = left; x < least(left + side + 1, width); x++) {
                    lowest = smaller(lowest, low[4 * x + colour]), highest = larger(highest, high[4 * x + colour]);
                }
                range = larger(range, highest - lowest);
            }
            *ranges++ = range;
        }
    }
}

void rostrum_cut_luma(const float *luma, long width, long height, long columns, long rows, float *output) {
    for (long y = 0; y < 4 * rows; y++) {
        const float *row = luma + least(y, height - 1) * width;
        float *blocks = output + 16 * (y / 4) * columns + 4 * (y % 4);
        for (long x = 0; x < 4 * columns; x++) blocks[16 * (x / 4) + x % 4] = row[least(x, width - 1)] / 64 - 2;
    }
}
