// What the loops over pixels share.
#pragma once

#include "pixels.h"

#define INLINE static inline __attribute__((always_inline))

// Such a loop is private, behind a plain function, because only its own file can see its clones.
#if defined(__x86_64__) && defined(__linux__) && __clang_major__ >= 18
#define VECTORISED static __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__linux__)
// An older clang, such as Swift 6.0's, can choose a clone by one feature only.
#define VECTORISED static __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED static
#endif

INLINE ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) { return a < b ? a : b; }
INLINE ptrdiff_t most(ptrdiff_t a, ptrdiff_t b) { return a > b ? a : b; }
INLINE void *row_of(PixelPlane plane, ptrdiff_t y) { return plane.start + y * plane.stride; }
