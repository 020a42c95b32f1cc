// The linear maps of OT extension: the sums of IKNP and SoftSpoken, and the sparse code of LPN.

enum { FOLD_BITS = 4, FOLD_ROWS = 1 << FOLD_BITS, CODE_WEIGHT = 10 };

// A pair's rows are summed while they are in the first-level cache.
static void pairStreams(const u8 *schedules, i32 pairs, u64 low, u64 high, const u8 *row, u8 *firsts, u8 *sums, i32 bytes) {
  for (i32 pair = 0; pair < pairs; pair++, schedules += SCHEDULE_BYTES, firsts += bytes, sums += bytes) {
    keystreams(schedules, 1, low, high, firsts, bytes);
    keystreams(schedules + (size_t)pairs * SCHEDULE_BYTES, 1, low, high, sums, bytes);
    size_t at = 0;
    for (; at + VEC_BYTES <= (size_t)bytes; at += VEC_BYTES) store(sums + at, load(sums + at) ^ load(firsts + at) ^ load(row + at));
    for (; at < (size_t)bytes; at++) sums[at] ^= firsts[at] ^ row[at];
  }
}

// Folds n vectors of a group's streams, of which `bytes` are wanted. The rows are halved level by level, and the upper
// half's total is the sum for that bit.
INLINE void fold_batch(const u8 *schedules, vec counter, int n, u8 *sums, size_t plane, size_t bytes) {
  vec rows[FOLD_ROWS][IN_FLIGHT];
  for (int row = 0; row < FOLD_ROWS; row++) {
    vec keys[ROUND_KEYS];
    spread_schedule(schedules + SCHEDULE_BYTES * row, keys);
    counter_batch(keys, counter, (u8 *)rows[row], n);
  }
  for (int column = 0; column < n; column++, sums += VEC_BYTES) {
    vec x[FOLD_ROWS];
    UNROLL for (int i = 0; i < FOLD_ROWS; i++) x[i] = rows[i][column];
    UNROLL for (int bit = FOLD_BITS - 1; bit >= 0; bit--) {
      int half = 1 << bit;
      vec upper = x[half];
      UNROLL for (int i = 1; i < half; i++) upper ^= x[half + i];
      UNROLL for (int i = 0; i < half; i++) x[i] ^= x[half + i];
      memcpy(sums + bit * plane, &upper, bytes / n);
    }
    vec all = x[0];
    memcpy(sums + FOLD_BITS * plane, &all, bytes / n);
  }
}

static void foldStreams(const u8 *schedules, i32 groups, u64 low, u64 high, u8 *sums, i32 row_bytes) {
  size_t bytes = row_bytes, plane = groups * bytes;
  vec first = every_block(low, high) + block_numbers(1);
  for (i32 group = 0; group < groups; group++, schedules += FOLD_ROWS * SCHEDULE_BYTES, sums += bytes) {
    size_t at = 0;
    for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) {
      fold_batch(schedules, advance(first, at / 16), IN_FLIGHT, sums + at, plane, BATCH_BYTES);
    }
    for (; at < bytes; at += VEC_BYTES) {
      fold_batch(schedules, advance(first, at / 16), 1, sums + at, plane, bytes - at < VEC_BYTES ? bytes - at : VEC_BYTES);
    }
  }
}

INLINE block code_entry(const u8 *secret, const u8 *positions, int i) {
  uint16_t position;
  memcpy(&position, positions + 2 * i, 2);
  return load_block(secret + 16 * (size_t)position);
}

// The inner product in GF(2^128), reduced once by x^128 = x^7 + x^2 + x + 1.
INLINE block weighted_sum(const u8 *secret, const u8 *positions, const u8 *factors) {
  block low = {0}, middle = low, high = low, modulus = {0x87, 0};
  UNROLL for (int i = 0; i < CODE_WEIGHT; i++) {
    block a = code_entry(secret, positions, i), b = load_block(factors + 16 * i);
    low ^= clmul(a, 0, b, 0);
    middle ^= clmul(a, 1, b, 0) ^ clmul(a, 0, b, 1);
    high ^= clmul(a, 1, b, 1);
  }
  middle ^= shift_up(high, 8) ^ clmul(high, 1, modulus, 0);
  return low ^ shift_up(middle, 8) ^ clmul(middle, 1, modulus, 0);
}

static void addCodeword(const u8 *secret, const u8 *positions, const u8 *factors, u8 *sums, i32 count) {
  for (size_t row = 0; row < (size_t)count; row++, positions += 2 * CODE_WEIGHT, sums += 16) {
    block sum = load_block(sums);
    if (factors) {
      sum ^= weighted_sum(secret, positions, factors + 16 * CODE_WEIGHT * row);
    } else {
      UNROLL for (int i = 0; i < CODE_WEIGHT; i++) sum ^= code_entry(secret, positions, i);
    }
    store_block(sums, sum);
  }
}
