// Sixteen numbers at a time. Explicit vectors keep the loops tolerably fast in debug builds too.
#pragma once

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline, min_vector_width(512)))

#if defined(__x86_64__) && defined(__linux__) && __clang_major__ >= 18
#define VECTORISED static __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__linux__)
// An older clang, such as Swift 6.0's, can choose a clone by one feature only.
#define VECTORISED static __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED static
#endif

enum { LANES = 16 };

typedef float Floats __attribute__((ext_vector_type(LANES), aligned(4), may_alias));
typedef int32_t Integers __attribute__((ext_vector_type(LANES)));
typedef uint8_t Bytes __attribute__((ext_vector_type(LANES), aligned(1), may_alias));

#define FLOATS(pointer) (*(Floats *)(pointer))

// Clang refuses to pass a vector from an AVX-512 clone to a plain function, even an inlined one, so helpers are
// macros or take pointers.

#define CHOOSE(a, comparison, b) ({ \
    Floats first_ = (a), second_ = (b); \
    Integers is_first_ = first_ comparison second_; \
    (Floats)((is_first_ & (Integers)first_) | (~is_first_ & (Integers)second_)); \
})

// One instruction each, unlike the built-in maximum and minimum, which mind NaN.
#define LARGER(a, b) CHOOSE(a, >, b)
#define SMALLER(a, b) CHOOSE(a, <, b)

INLINE float total(const Floats *x) {
    __auto_type eight = x->lo + x->hi;
    __auto_type four = eight.lo + eight.hi;
    return (four.x + four.z) + (four.y + four.w);
}
