#include <tesseract/capi.h>

#ifdef __linux__

// Declared by hand because Swift's clang comes without omp.h.
void omp_set_max_active_levels(int levels);

/// Debian's Tesseract asks OpenMP for four threads by number, which only this overrules. It holds for one thread.
static inline void tesseract_stay_on_this_thread(void) { omp_set_max_active_levels(0); }

#else

static inline void tesseract_stay_on_this_thread(void) {}

#endif
