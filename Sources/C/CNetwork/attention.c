#include "attention.h"

#include <dnnl.h>
#include <math.h>

#include "lanes.h"
#include "single_thread.h"

enum {
    HEAD_WIDTH = 64,
    /// Queries are taken this many at a time, so that their scores stay in the cache.
    QUERY_BLOCK = 208,
};

/// Raises two to the power of each value less `highest`, by a Taylor series for the part after the point.
INLINE void power_of_two(float *values, float highest) {
    // Smaller results would make denormal products, which are slow.
    Floats x = LARGER(FLOATS(values) - highest, -60.0f);
    Integers whole = __builtin_convertvector(x - 0.5f, Integers);
    Floats f = x - __builtin_convertvector(whole, Floats);
    Floats p = 0.05550411f + f * (0.00961813f + f * 0.00133336f);
    p = 1.0f + f * (0.69314718f + f * (0.24022651f + f * p));
    FLOATS(values) = p * (Floats)((whole + 127) << 23);
}

static long padded(long count) { return (count + LANES - 1) / LANES * LANES; }

/// Softmax in base two, in place, but for the division: returns what to multiply by.
VECTORISED float exponentiate(float *row, long count) {
    long width = padded(count);
    for (long i = count; i < width; i++) row[i] = -INFINITY;
    Floats high = FLOATS(row), sum = 0;
    for (long i = LANES; i < width; i += LANES) high = LARGER(high, FLOATS(row + i));
    float highest = __builtin_reduce_max(high);
    for (long i = 0; i < width; i += LANES) {
        power_of_two(row + i, highest);
        sum += FLOATS(row + i);
    }
    return 1 / total(&sum);
}

VECTORISED void scale_head(float *row, float gain) {
    for (long i = 0; i < HEAD_WIDTH; i += LANES) FLOATS(row + i) *= gain;
}

long rostrum_attention_scratch(long count) { return QUERY_BLOCK * padded(count); }

/// One head's attention for `rows` queries. Leaves the scores undivided, and their gains.
static bool attend_block(
    const float *queries, long rows, const float *keys, const float *values, long count,
    long width, float *scores, float *gains, float *output) {
    long stride = padded(count);
    float scale = M_LOG2E / sqrt(HEAD_WIDTH);
    dnnl_status_t status = dnnl_sgemm(
        'N', 'T', rows, count, HEAD_WIDTH, scale, queries, width, keys, width, 0, scores, stride);
    if (status != dnnl_success) return false;
    for (long row = 0; row < rows; row++) gains[row] = exponentiate(scores + row * stride, count);
    status = dnnl_sgemm(
        'N', 'N', rows, HEAD_WIDTH, count, 1, scores, stride, values, width, 0, output, width);
    for (long row = 0; row < rows; row++) scale_head(output + row * width, gains[row]);
    return status == dnnl_success;
}

bool rostrum_attend(
    const float *queries, const float *keys, const float *values, long count, long heads,
    float *scratch, float *output, float *first_token_attention) {
    stay_on_this_thread();
    long width = heads * HEAD_WIDTH;
    float gains[QUERY_BLOCK];
    for (long head = 0; head < heads; head++) {
        long column = head * HEAD_WIDTH;
        for (long first = 0; first < count; first += QUERY_BLOCK) {
            long rows = count - first < QUERY_BLOCK ? count - first : QUERY_BLOCK;
            long start = first * width + column;
            bool is_done = attend_block(
                queries + start, rows, keys + column, values + column, count, width, scratch, gains,
                output + start);
            if (!is_done) return false;
            for (long token = 0; first == 0 && token < count; token++) {
                first_token_attention[token * heads + head] = scratch[token] * gains[0];
            }
        }
    }
    return true;
}
