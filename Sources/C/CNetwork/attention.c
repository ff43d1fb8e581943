#include "attention.h"

#include <math.h>

#include "gemm.h"
#include "power.h"

enum {
    HEAD_WIDTH = ROSTRUM_HEAD_WIDTH,
    /// Queries are taken this many at a time, so that their scores stay in the cache.
    QUERY_BLOCK = 208,
};

static long padded(long count) { return (count + LANES - 1) / LANES * LANES; }

/// Softmax in base two, in place, but for the division: returns what to multiply by.
VECTORISED float exponentiate(float *row, long count) {
    long width = padded(count);
    for (long i = count; i < width; i++) row[i] = -INFINITY;
    Floats high = FLOATS(row), sum = 0;
    for (long i = LANES; i < width; i += LANES) high = LARGER(high, FLOATS(row + i));
    float highest = __builtin_reduce_max(high);
    for (long i = 0; i < width; i += LANES) {
        Floats powers = FLOATS(row + i) - highest;
        power_of_two(&powers);
        FLOATS(row + i) = powers;
        sum += powers;
    }
    return 1 / total(&sum);
}

VECTORISED void scale_head(float *row, float gain) {
    for (long i = 0; i < HEAD_WIDTH; i += LANES) FLOATS(row + i) *= gain;
}

long rostrum_attention_scratch(long key_count) { return QUERY_BLOCK * padded(key_count); }

/// One head's attention for `rows` queries from `first` on. Leaves the scores undivided, and their gains.
static bool attend_block(
    RostrumAttention terms, long head, long first, long rows, float *scores, float *gains, float *output) {
    long column = head * HEAD_WIDTH, width = terms.heads * HEAD_WIDTH, count = terms.keyCount;
    Product scoring = {
        .rows = rows, .inner = HEAD_WIDTH, .columns = count, .left = terms.queries + first * terms.stride + column,
        .right = terms.keys + column, .output = scores, .left_stride = terms.stride, .right_stride = terms.stride,
        .output_stride = padded(count), .is_right_transposed = true, .gain = M_LOG2E / sqrt(HEAD_WIDTH)};
    if (!rostrum_gemm(scoring)) return false;
    for (long row = 0; row < rows; row++) {
        float *line = scores + row * padded(count);
        long seen = terms.isCausal ? first + row + 1 : count;
        gains[row] = exponentiate(line, seen);
        for (long key = seen; key < count; key++) line[key] = 0;
    }
    Product gathering = {
        .rows = rows, .inner = count, .columns = HEAD_WIDTH, .left = scores, .right = terms.values + column,
        .output = output + first * width + column, .left_stride = padded(count), .right_stride = terms.stride,
        .output_stride = width, .gain = 1};
    if (!rostrum_gemm(gathering)) return false;
    for (long row = 0; row < rows; row++) scale_head(gathering.output + row * width, gains[row]);
    return true;
}

bool rostrum_attend(RostrumAttention terms, float *scratch, float *output, float *first_attention) {
    float gains[QUERY_BLOCK];
    for (long head = 0; head < terms.heads; head++) {
        for (long first = 0; first < terms.queryCount; first += QUERY_BLOCK) {
            long rows = terms.queryCount - first < QUERY_BLOCK ? terms.queryCount - first : QUERY_BLOCK;
            if (!attend_block(terms, head, first, rows, scratch, gains, output)) return false;
            for (long key = 0; first_attention && first == 0 && key < terms.keyCount; key++) {
                first_attention[key * terms.heads + head] = scratch[key] * gains[0];
            }
        }
    }
    return true;
}
