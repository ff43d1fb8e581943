#pragma once

#include "lanes.h"

/// Raises two to the power of each value, none above 0, by a Taylor series for the part after the point.
INLINE void power_of_two(Floats *values) {
    // Smaller results would make denormal products, which are slow.
    Floats x = LARGER(*values, -60.0f);
    Integers whole = __builtin_convertvector(x - 0.5f, Integers);
    Floats f = x - __builtin_convertvector(whole, Floats);
    Floats p = 0.05550411f + f * (0.00961813f + f * 0.00133336f);
    p = 1.0f + f * (0.69314718f + f * (0.24022651f + f * p));
    *values = p * (Floats)((whole + 127) << 23);
}
