// The loops on 512-bit registers: four AES blocks to a vector.
#include <immintrin.h>

#define LOOPS tacit_avx512
#define BLOCKS 4
#include "vector.h"

typedef __m512i native;
#define SIMD(name) _mm512_##name
#include "x86.h"

INLINE vec spread(block x) { return (vec)_mm512_broadcast_i32x4((__m128i)x); }
INLINE u64 top_bits(vec x) { return _mm512_movepi8_mask((native)x); }

INLINE vec load_each(u8 *const *from) {
  __m256i low = _mm256_set_m128i((__m128i)load_block(from[1]), (__m128i)load_block(from[0]));
  __m256i high = _mm256_set_m128i((__m128i)load_block(from[3]), (__m128i)load_block(from[2]));
  return (vec)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

INLINE void store_each(u8 *const *to, vec x) {
  store_block(to[0], (block)_mm512_castsi512_si128((native)x));
  store_block(to[1], (block)_mm512_extracti32x4_epi32((native)x, 1));
  store_block(to[2], (block)_mm512_extracti32x4_epi32((native)x, 2));
  store_block(to[3], (block)_mm512_extracti32x4_epi32((native)x, 3));
}

INLINE vec load_twice(const u8 *from) {
  native pair = _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)from));
  return (vec)_mm512_shuffle_i64x2(pair, pair, 0x50);
}

#include "variant.h"
