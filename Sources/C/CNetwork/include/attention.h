// A transformer's self-attention.
#pragma once

#include <stdbool.h>

#pragma clang assume_nonnull begin

/// How many floats of scratch memory `rostrum_attend` needs.
long rostrum_attention_scratch(long count);

/// Self-attention among `count` tokens of `heads` x 64 numbers. `first_token_attention` receives,
/// as count x heads, how much the first token attends to each.
bool rostrum_attend(
    const float *queries, const float *keys, const float *values, long count, long heads,
    float *scratch, float *output, float *first_token_attention);

#pragma clang assume_nonnull end
