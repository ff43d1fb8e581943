#pragma once

// Declared by hand because Swift's clang comes without omp.h.
void omp_set_num_threads(int count);

/// Keeps oneDNN on the calling thread: callers run one picture on each core instead.
static inline void stay_on_this_thread(void) { omp_set_num_threads(1); }
