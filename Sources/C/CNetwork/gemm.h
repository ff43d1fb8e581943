#pragma once

#include <stdbool.h>

/// The terms of `output = gain x left x right`. A stride is the distance from one row to the next.
typedef struct {
    long rows, inner, columns;
    const float *left, *right;
    float *output;
    long left_stride, right_stride, output_stride;
    /// Whether `right` lies as columns x inner.
    bool is_right_transposed;
    /// Whether the product is added to what `output` holds.
    bool adds;
    float gain;
} Product;

/// Works out a product with the chosen library.
bool rostrum_gemm(Product product);
