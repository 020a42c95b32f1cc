// The loops on 256-bit registers: two AES blocks to a vector.
#include <immintrin.h>

#define LOOPS tacit_vaes
#define BLOCKS 2
#include "vector.h"

typedef __m256i native;
#define SIMD(name) _mm256_##name
#include "x86.h"

INLINE vec spread(block x) { return (vec)_mm256_broadcastsi128_si256((__m128i)x); }
INLINE vec load_each(u8 *const *from) { return (vec)_mm256_set_m128i((__m128i)load_block(from[1]), (__m128i)load_block(from[0])); }
INLINE vec load_twice(const u8 *from) { return spread(load_block(from)); }
INLINE u64 top_bits(vec x) { return (unsigned)_mm256_movemask_epi8((native)x); }

INLINE void store_each(u8 *const *to, vec x) {
  store_block(to[0], (block)_mm256_castsi256_si128((native)x));
  store_block(to[1], (block)_mm256_extracti128_si256((native)x, 1));
}

#include "variant.h"
