/* Fixed-point numbers with 24 bits before the point and 8 after it. */
#ifndef FIXED_H
#define FIXED_H
#include <stdint.h>

#define FRACTION_BITS 8
typedef int32_t fixed;

static inline fixed fixed_multiply(fixed a, fixed b) { return (int64_t) a * b >> FRACTION_BITS; }

/* Gives 0 for a divisor of 0. */
static inline fixed fixed_divide(fixed a, fixed b) { return b == 0 ? 0 : (int64_t) a * (1 << FRACTION_BITS) / b; }

static inline fixed fixed_abs(fixed a) { return a < 0 ? -a : a; }
#endif
