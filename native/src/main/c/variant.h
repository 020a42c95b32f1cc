// Instantiates every loop for the vector type that the including file defines.
#include <string.h>

#include "loops.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#define VEC_BYTES (16 * BLOCKS)

INLINE vec load(const u8 *from) {
  vec value;
  memcpy(&value, from, sizeof value);
  return value;
}

INLINE void store(u8 *to, vec value) { memcpy(to, &value, sizeof value); }

INLINE u64 load64(const u8 *from) {
  u64 value;
  memcpy(&value, from, 8);
  return value;
}

INLINE void store64(u8 *to, u64 value) { memcpy(to, &value, 8); }

INLINE vec every_block(u64 low, u64 high) { return spread(_mm_set_epi64x((long long)high, (long long)low)); }

// Adds to the low half of every block, without carry into the high half.
INLINE vec advance(vec blocks, u64 step) { return SIMD(add_epi64)(blocks, every_block(step, 0)); }

#include "aes.h"
#include "gates.h"
#include "half_gates.h"
#include "transpose.h"
#include "trees.h"
#include "codes.h"
#include "scan.h"

#define NAME(name, parameters, arguments) name,
const struct loops LOOPS = {TACIT_LOOPS(NAME)};
