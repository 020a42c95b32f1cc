// The linear maps of OT extension: SoftSpoken's sums, and the sparse code of LPN.

enum { FOLD_BITS = 4, FOLD_ROWS = 1 << FOLD_BITS, CODE_WEIGHT = 10 };

// Halves the rows level by level: the upper half's total is the sum for that bit.
#define FOLD(type, rows, bytes, sums, plane, at) \
  do { \
    type x[FOLD_ROWS]; \
    UNROLL for (int i = 0; i < FOLD_ROWS; i++) memcpy(x + i, rows + i * bytes + at, sizeof(type)); \
    UNROLL for (int bit = FOLD_BITS - 1; bit >= 0; bit--) { \
      type upper = x[1 << bit]; \
      UNROLL for (int i = 1; i < 1 << bit; i++) upper ^= x[(1 << bit) + i]; \
      UNROLL for (int i = 0; i < 1 << bit; i++) x[i] ^= x[(1 << bit) + i]; \
      memcpy(sums + bit * plane + at, &upper, sizeof(type)); \
    } \
    memcpy(sums + FOLD_BITS * plane + at, x, sizeof(type)); \
  } while (0)

static void foldRows(const u8 *rows, i32 row_bytes, i32 groups, u8 *sums, i32 plane_bytes) {
  size_t bytes = row_bytes, plane = plane_bytes;
  for (i32 group = 0; group < groups; group++, rows += FOLD_ROWS * bytes, sums += bytes) {
    size_t at = 0;
    for (; at + VEC_BYTES <= bytes; at += VEC_BYTES) FOLD(vec, rows, bytes, sums, plane, at);
    for (; at < bytes; at++) FOLD(u8, rows, bytes, sums, plane, at);
  }
}

INLINE __m128i code_entry(const u8 *secret, const u8 *positions, int i) {
  uint16_t position;
  memcpy(&position, positions + 2 * i, 2);
  return load_block(secret + 16 * (size_t)position);
}

// The inner product in GF(2^128), reduced once by x^128 = x^7 + x^2 + x + 1.
INLINE __m128i weighted_sum(const u8 *secret, const u8 *positions, const u8 *factors) {
  __m128i low = _mm_setzero_si128(), middle = low, high = low, modulus = _mm_set_epi64x(0, 0x87);
  UNROLL for (int i = 0; i < CODE_WEIGHT; i++) {
    __m128i a = code_entry(secret, positions, i), b = load_block(factors + 16 * i);
    low ^= _mm_clmulepi64_si128(a, b, 0x00);
    middle ^= _mm_clmulepi64_si128(a, b, 0x01) ^ _mm_clmulepi64_si128(a, b, 0x10);
    high ^= _mm_clmulepi64_si128(a, b, 0x11);
  }
  middle ^= _mm_slli_si128(high, 8) ^ _mm_clmulepi64_si128(high, modulus, 0x01);
  return low ^ _mm_slli_si128(middle, 8) ^ _mm_clmulepi64_si128(middle, modulus, 0x01);
}

static void addCodeword(const u8 *secret, const u8 *positions, const u8 *factors, u8 *sums, i32 count) {
  for (size_t row = 0; row < (size_t)count; row++, positions += 2 * CODE_WEIGHT, sums += 16) {
    __m128i sum = load_block(sums);
    if (factors) {
      sum ^= weighted_sum(secret, positions, factors + 16 * CODE_WEIGHT * row);
    } else {
      UNROLL for (int i = 0; i < CODE_WEIGHT; i++) sum ^= code_entry(secret, positions, i);
    }
    store_block(sums, sum);
  }
}
