#include "strands.h"

#include <string.h>

#include "libraries.h"

enum {
    /// A tile of the output is as many sums as there are registers to spare.
    ROWS = 6,
    COLUMNS = 16,
    /// The inputs that are taken at once: a pair from each of a block's two strands.
    QUAD = 4,
    STEPS = ROSTRUM_BLOCK / QUAD,
};

/// The weights of one block of inputs, for one tile's outputs.
typedef struct {
    /// Minus the sum of each strand.
    int16_t offsets[COLUMNS][2];
    int8_t weights[STEPS][COLUMNS][QUAD];
} Block;

long rostrum_strands_size(long outputs, long inputs) {
    return outputs / COLUMNS * (inputs / ROSTRUM_BLOCK) * (long)sizeof(Block);
}

void rostrum_strands_pack(const int8_t *weights, long outputs, long inputs, void *packed) {
    Block *block = packed;
    for (long first = 0; first < outputs; first += COLUMNS) {
        for (long start = 0; start < inputs; start += ROSTRUM_BLOCK, block++) {
            for (int column = 0; column < COLUMNS; column++) {
                const int8_t *quad = weights + (first + column) * inputs + start;
                int one = 0, other = 0;
                for (int step = 0; step < STEPS; step++, quad += QUAD) {
                    memcpy(block->weights[step][column], quad, QUAD);
                    one -= quad[0] + quad[1], other -= quad[2] + quad[3];
                }
                block->offsets[column][0] = (int16_t)one, block->offsets[column][1] = (int16_t)other;
            }
        }
    }
}

#ifdef HAS_ONEDNN

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define LOAD(pointer) _mm256_loadu_si256((const __m256i *)(pointer))
#define EACH_ROW _Pragma("unroll") for (int row = 0; row < ROWS; row++)

// oneDNN is asked, so that DNNL_MAX_CPU_ISA holds here too.
bool rostrum_strands_are_fastest(void) { return dnnl_get_effective_cpu_isa() == dnnl_cpu_isa_avx2; }

/// Adds the products of four bytes with the weights of twice eight outputs. The sums may wrap round on the way. It is
/// assembly because the compiler, given intrinsics, interleaves the rows and runs out of registers.
#define ADD_PRODUCTS(left, right, quad, first, second) \
    __asm__ volatile( \
        "vbroadcastss %2, %%ymm14\n" \
        "vpmaddubsw %3, %%ymm14, %%ymm15\n" \
        "vpmaddubsw %4, %%ymm14, %%ymm14\n" \
        "vpaddw %%ymm15, %0, %0\n" \
        "vpaddw %%ymm14, %1, %1" \
        : "+x"(left), "+x"(right) \
        : "m"(*(const uint8_t(*)[QUAD])(quad)), "x"(first), "x"(second) \
        : "xmm14", "xmm15")

AVX2 static void multiply_tile(
    const uint8_t *const rows[ROWS], const int16_t zeros[ROWS], long inputs, const Block *block,
    __m256i totals[ROWS][2]) {
    for (long start = 0; start < inputs; start += ROSTRUM_BLOCK, block++) {
        __m256i left[ROWS], right[ROWS];
        EACH_ROW {
            left[row] = _mm256_mullo_epi16(_mm256_set1_epi16(zeros[row]), LOAD(block->offsets));
            right[row] = _mm256_mullo_epi16(_mm256_set1_epi16(zeros[row]), LOAD(block->offsets + COLUMNS / 2));
        }
#pragma nounroll
        for (int step = 0; step < STEPS; step++) {
            __m256i first = LOAD(block->weights[step]), second = LOAD(block->weights[step] + COLUMNS / 2);
            EACH_ROW ADD_PRODUCTS(left[row], right[row], rows[row] + start + QUAD * step, first, second);
        }
        EACH_ROW {
            totals[row][0] = _mm256_add_epi32(totals[row][0], _mm256_madd_epi16(left[row], _mm256_set1_epi16(1)));
            totals[row][1] = _mm256_add_epi32(totals[row][1], _mm256_madd_epi16(right[row], _mm256_set1_epi16(1)));
        }
    }
}

AVX2 void rostrum_strands_multiply(
    const uint8_t *bytes, const RostrumRowRange *ranges, long count, long inputs, const void *packed, long outputs,
    float *output) {
    for (long column = 0; column < outputs; column += COLUMNS) {
        const Block *blocks = (const Block *)packed + column / COLUMNS * (inputs / ROSTRUM_BLOCK);
        for (long first = 0; first < count; first += ROWS) {
            const uint8_t *rows[ROWS];
            int16_t zeros[ROWS];
            // The last row stands in for any that a tile lacks.
            EACH_ROW {
                long own = first + row < count ? first + row : count - 1;
                rows[row] = bytes + own * inputs, zeros[row] = (int16_t)ranges[own].zero;
            }
            __m256i totals[ROWS][2] = {0};
            multiply_tile(rows, zeros, inputs, blocks, totals);
            for (int row = 0; row < ROWS && first + row < count; row++) {
                float *sums = output + (first + row) * outputs + column;
                _mm256_storeu_ps(sums, _mm256_cvtepi32_ps(totals[row][0]));
                _mm256_storeu_ps(sums + COLUMNS / 2, _mm256_cvtepi32_ps(totals[row][1]));
            }
        }
    }
}

#else

bool rostrum_strands_are_fastest(void) { return false; }

void rostrum_strands_multiply(
    const uint8_t *bytes, const RostrumRowRange *ranges, long count, long inputs, const void *packed, long outputs,
    float *output) {}

#endif
