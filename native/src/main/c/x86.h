// What variant.h needs of x86-64, for an including file that has defined `native` and SIMD at its width.
#define ON_VECTORS(name, a, b) ((vec)SIMD(name)((native)(a), (native)(b)))

#define aes_first(x, keys) ((x) ^ (keys)[0])
#define aes_round(x, keys, round) ON_VECTORS(aesenc_epi128, x, (keys)[round])
#define aes_last(x, keys) ON_VECTORS(aesenclast_epi128, x, (keys)[10])
#define zip_low(bits, a, b) ON_VECTORS(unpacklo_epi##bits, a, b)
#define zip_high(bits, a, b) ON_VECTORS(unpackhi_epi##bits, a, b)
#define look_up(table, places) ON_VECTORS(shuffle_epi8, table, places)
#define swap_halves(x) ((vec)SIMD(shuffle_epi32)((native)(x), 0x4e))

#define shift_up(x, bytes) ((block)_mm_slli_si128((__m128i)(x), bytes))
#define clmul(a, i, b, j) ((block)_mm_clmulepi64_si128((__m128i)(a), (__m128i)(b), (i) | (j) << 4))

// With four equal columns ShiftRows does nothing, so the last round is SubWord.
INLINE block sub_rot_word(block key) {
  return (block)_mm_aesenclast_si128(_mm_shuffle_epi8((__m128i)key, _mm_set1_epi32(0x0c0f0e0d)), _mm_setzero_si128());
}
