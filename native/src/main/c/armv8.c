// The loops on NEON with the cryptography extensions: one AES block to a vector.
#include <arm_neon.h>

#define LOOPS tacit_armv8
#define BLOCKS 1
#include "vector.h"

// AESE adds its key before it substitutes, so each round takes the key that x86 adds at the end of the one before.
#define aes_first(x, keys) (x)
#define aes_round(x, keys, round) ((vec)vaesmcq_u8(vaeseq_u8((uint8x16_t)(x), (uint8x16_t)(keys)[(round) - 1])))
#define aes_last(x, keys) ((vec)vaeseq_u8((uint8x16_t)(x), (uint8x16_t)(keys)[9]) ^ (keys)[10])

typedef uint8x16_t of8;
typedef uint16x8_t of16;
typedef uint32x4_t of32;
typedef uint64x2_t of64;
#define zip_low(bits, a, b) ((vec)vzip1q_u##bits((of##bits)(a), (of##bits)(b)))
#define zip_high(bits, a, b) ((vec)vzip2q_u##bits((of##bits)(a), (of##bits)(b)))
#define look_up(table, places) ((vec)vqtbl1q_u8((of8)(table), (of8)(places)))
#define swap_halves(x) ((vec)vextq_u64((of64)(x), (of64)(x), 1))

#define shift_up(x, bytes) ((block)vextq_u8(vdupq_n_u8(0), (of8)(x), 16 - (bytes)))
#define clmul(a, i, b, j) ((block)vreinterpretq_u64_p128(vmull_p64((a)[i], (b)[j])))

// With four equal columns ShiftRows does nothing, so AESE is SubWord.
INLINE block sub_rot_word(block key) {
  return (block)vaeseq_u8(vqtbl1q_u8((of8)key, (of8)vdupq_n_u32(0x0c0f0e0d)), vdupq_n_u8(0));
}

INLINE vec spread(block x) { return x; }
INLINE vec load_each(u8 *const *from) { return load(from[0]); }
INLINE void store_each(u8 *const *to, vec x) { store(to[0], x); }
INLINE vec load_twice(const u8 *from) { return load(from); }

INLINE u64 top_bits(vec x) {
  of8 places = vandq_u8(vcltzq_s8((int8x16_t)x), (of8)vdupq_n_u64(0x8040201008040201));
  return vaddv_u8(vget_low_u8(places)) | (u64)vaddv_u8(vget_high_u8(places)) << 8;
}

#include "variant.h"
