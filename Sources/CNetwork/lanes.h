// Sixteen numbers at a time. Explicit vectors keep the loops tolerably fast in debug builds too.
#pragma once

#include <stdint.h>

// The helpers are always inlined, so no vector ever crosses a call.
#pragma clang diagnostic ignored "-Wpsabi"
#define INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__) && defined(__linux__)
#define VECTORISED static __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED static
#endif

enum { LANES = 16 };

typedef float Floats __attribute__((ext_vector_type(LANES), aligned(4), may_alias));
typedef int32_t Integers __attribute__((ext_vector_type(LANES)));
typedef uint8_t Bytes __attribute__((ext_vector_type(LANES), aligned(1), may_alias));

#define FLOATS(pointer) (*(Floats *)(pointer))

// One instruction each, unlike the built-in maximum and minimum, which mind NaN.
INLINE Floats larger(Floats a, Floats b) {
    Integers is_first = a > b;
    return (Floats)((is_first & (Integers)a) | (~is_first & (Integers)b));
}

INLINE Floats smaller(Floats a, Floats b) {
    Integers is_first = a < b;
    return (Floats)((is_first & (Integers)a) | (~is_first & (Integers)b));
}

INLINE float total(Floats x) {
    __auto_type eight = x.lo + x.hi;
    __auto_type four = eight.lo + eight.hi;
    return (four.x + four.z) + (four.y + four.w);
}
