// Products of matrices of floats, and the choice of a library for all of the networks' arithmetic.
// Each runs on the caller's thread alone.
#pragma once

#include <stdbool.h>

#pragma clang assume_nonnull begin

typedef enum __attribute__((enum_extensibility(closed))) {
    /// oneDNN, with a transformer's large products in integers.
    RostrumArithmeticIntegers,
    /// oneDNN, in floats alone.
    RostrumArithmeticFloats,
    /// Accelerate or OpenBLAS, in floats.
    RostrumArithmeticCBLAS,
    /// ROSTRUM_ARITHMETIC names none that this system has.
    RostrumArithmeticUnknown,
} RostrumArithmetic;

/// What ROSTRUM_ARITHMETIC names, or else the fastest here. It never changes while the program runs.
RostrumArithmetic rostrum_arithmetic(void);

/// The matrix product of `left` (rows x inner) and `right` (inner x columns).
bool rostrum_multiply(
    const float *left, const float *right, long rows, long inner, long columns, float *output);

#pragma clang assume_nonnull end
