// Instantiates every loop for the instruction set that the including file describes. That file gives:
//   aes_first, aes_round, aes_last   AES-128 on each block of a vector, as rounds 0, 1 to 9, and 10
//   zip_low, zip_high, swap_halves   within each block
//   look_up                          within each block, the table's byte at each place below 16
//   spread                           one block in every place
//   load_each, store_each            each block at an address of its own
//   load_twice                       BLOCKS / 2 blocks, each in two places that follow each other
//   top_bits                         the highest bit of each byte
//   shift_up, clmul, sub_rot_word    on one block

INLINE vec every_block(u64 low, u64 high) { return spread((block){low, high}); }

// Adds to the low half of every block, without carry into the high half.
INLINE vec advance(vec blocks, u64 step) { return blocks + every_block(step, 0); }

// The blocks 0, step, 2 step, ...
INLINE vec block_numbers(u64 step) {
  vec numbers = {0};
  UNROLL for (int i = 0; i < BLOCKS; i++) numbers[2 * i] = i * step;
  return numbers;
}

// All ones in each block whose lowest bit is set.
INLINE vec low_bit_masks(vec blocks) {
  vec masks = -(blocks & 1);
  return zip_low(64, masks, masks);
}

INLINE vec load_apart(const u8 *first, size_t apart) {
  u8 *from[BLOCKS];
  UNROLL for (int i = 0; i < BLOCKS; i++) from[i] = (u8 *)first + i * apart;
  return load_each(from);
}

INLINE void store_apart(u8 *first, size_t apart, vec blocks) {
  u8 *to[BLOCKS];
  UNROLL for (int i = 0; i < BLOCKS; i++) to[i] = first + i * apart;
  store_each(to, blocks);
}

#include "aes.h"
#include "gates.h"
#include "half_gates.h"
#include "transpose.h"
#include "trees.h"
#include "codes.h"
#include "scan.h"

#define NAME(name, parameters, arguments) name,
const struct loops LOOPS = {TACIT_LOOPS(NAME)};
