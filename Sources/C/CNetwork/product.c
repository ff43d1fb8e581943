#include "product.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "convolution.h"
#include "gemm.h"
#include "libraries.h"

static RostrumArithmetic chosen;
static pthread_once_t chosen_once = PTHREAD_ONCE_INIT;

static bool has_fast_kernel(bool is_quantised) {
    RostrumConvolutionShape typical = {
        .rows = 1, .columns = 192, .inputs = 384, .outputs = 384, .side = 1, .isQuantised = is_quantised};
    RostrumConvolution *convolution = rostrum_convolution_create(typical);
    if (!convolution) return false;
    bool is_fast = !strstr(rostrum_convolution_kernel(convolution), "ref");
    rostrum_convolution_destroy(convolution);
    return is_fast;
}

static RostrumArithmetic arithmetic_named(const char *name) {
    if (!name || !*name) return has_fast_kernel(true) ? RostrumArithmeticIntegers : RostrumArithmeticCBLAS;
    if (!strcmp(name, "integers") && has_fast_kernel(true)) return RostrumArithmeticIntegers;
    if (!strcmp(name, "floats") && has_fast_kernel(false)) return RostrumArithmeticFloats;
    return strcmp(name, "cblas") ? RostrumArithmeticUnknown : RostrumArithmeticCBLAS;
}

static void choose(void) {
    chosen = arithmetic_named(getenv("ROSTRUM_ARITHMETIC"));
#ifdef OPENBLAS_VERSION
    // Not every build of OpenBLAS takes its threads from OpenMP.
    if (chosen == RostrumArithmeticCBLAS) openblas_set_num_threads(1);
#endif
}

RostrumArithmetic rostrum_arithmetic(void) {
    pthread_once(&chosen_once, choose);
    return chosen;
}

bool rostrum_gemm(Product p) {
    stay_on_this_thread();
#ifdef HAS_ONEDNN
    if (rostrum_arithmetic() != RostrumArithmeticCBLAS) {
        return dnnl_success == dnnl_sgemm(
            'N', p.is_right_transposed ? 'T' : 'N', p.rows, p.columns, p.inner, p.gain, p.left, p.left_stride,
            p.right, p.right_stride, p.adds, p.output, p.output_stride);
    }
#else
    if (rostrum_arithmetic() != RostrumArithmeticCBLAS) return false;
#endif
    cblas_sgemm(
        CblasRowMajor, CblasNoTrans, p.is_right_transposed ? CblasTrans : CblasNoTrans, (int)p.rows, (int)p.columns,
        (int)p.inner, p.gain, p.left, (int)p.left_stride, p.right, (int)p.right_stride, p.adds, p.output,
        (int)p.output_stride);
    return true;
}

bool rostrum_multiply(
    const float *left, const float *right, long rows, long inner, long columns, float *output) {
    return rostrum_gemm((Product){
        .rows = rows, .inner = inner, .columns = columns, .left = left, .right = right, .output = output,
        .left_stride = inner, .right_stride = columns, .output_stride = columns, .gain = 1});
}
