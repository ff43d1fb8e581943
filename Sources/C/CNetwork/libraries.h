// The libraries that the networks' products can run on.
#pragma once

// Elsewhere oneDNN's matrix product is a reference kernel, many times slower than CBLAS's.
#if defined(__linux__) && defined(__x86_64__)
#define HAS_ONEDNN 1
#include <dnnl.h>
#endif

#ifdef __APPLE__

#define ACCELERATE_NEW_LAPACK
#include <Accelerate/Accelerate.h>

static inline void stay_on_this_thread(void) {}

#else

#include <cblas.h>

// Declared by hand because Swift's clang comes without omp.h.
void omp_set_num_threads(int count);

/// Keeps oneDNN and OpenBLAS on the calling thread: callers run one picture on each core instead.
static inline void stay_on_this_thread(void) { omp_set_num_threads(1); }

#endif
