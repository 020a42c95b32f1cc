// The loops on 128-bit registers: one AES block to a vector.
#include <immintrin.h>

#define LOOPS tacit_aesni
#define BLOCKS 1
#include "vector.h"

typedef __m128i native;
#define SIMD(name) _mm_##name
#define _mm_aesenc_epi128 _mm_aesenc_si128
#define _mm_aesenclast_epi128 _mm_aesenclast_si128
#include "x86.h"

INLINE vec spread(block x) { return x; }
INLINE vec load_each(u8 *const *from) { return load(from[0]); }
INLINE void store_each(u8 *const *to, vec x) { store(to[0], x); }
INLINE vec load_twice(const u8 *from) { return load(from); }
INLINE u64 top_bits(vec x) { return (unsigned)_mm_movemask_epi8((native)x); }

#include "variant.h"
