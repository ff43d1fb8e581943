// A transformer's attention.
#pragma once

#include <stdbool.h>

#pragma clang assume_nonnull begin

/// How many numbers each head has.
enum { ROSTRUM_HEAD_WIDTH = 64 };

typedef struct {
    const float *queries, *keys, *values;
    long queryCount, keyCount, heads;
    /// The distance from one query, key or value to the next.
    long stride;
    /// Whether each query sees only the keys up to its own.
    bool isCausal;
} RostrumAttention;

/// How many floats of scratch memory `rostrum_attend` needs.
long rostrum_attention_scratch(long key_count);

/// Writes what each query gathers. `first_attention` receives, as keys x heads, how much the first
/// query attends to each key.
bool rostrum_attend(
    RostrumAttention attention, float *scratch, float *output, float *_Nullable first_attention);

#pragma clang assume_nonnull end
