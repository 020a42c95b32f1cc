// AES-128 (FIPS-197) in counter mode, and the tweakable hash built on it.

enum { ROUND_KEYS = 11, SCHEDULE_BYTES = 16 * ROUND_KEYS, IN_FLIGHT = 8, BATCH_BYTES = IN_FLIGHT * VEC_BYTES };

INLINE void expand_key(block key, u8 *schedule) {
  static const u64 constants[] = {1, 2, 4, 8, 16, 32, 64, 128, 27, 54};
  store_block(schedule, key);
  UNROLL for (int round = 1; round < ROUND_KEYS; round++) {
    block word = sub_rot_word(key) ^ constants[round - 1] * 0x100000001;
    key ^= shift_up(key, 4);
    key ^= shift_up(key, 8) ^ word;
    store_block(schedule + 16 * round, key);
  }
}

INLINE void spread_schedule(const u8 *schedule, vec *keys) {
  UNROLL for (int round = 0; round < ROUND_KEYS; round++) keys[round] = spread(load_block(schedule + 16 * round));
}

static void set_key(u64 low, u64 high, vec *keys) {
  u8 schedule[SCHEDULE_BYTES];
  expand_key((block){low, high}, schedule);
  spread_schedule(schedule, keys);
}

INLINE void encrypt(const vec *keys, vec *x, int n) {
  UNROLL for (int i = 0; i < n; i++) x[i] = aes_first(x[i], keys);
  UNROLL for (int round = 1; round < 10; round++) {
    UNROLL for (int i = 0; i < n; i++) x[i] = aes_round(x[i], keys, round);
  }
  UNROLL for (int i = 0; i < n; i++) x[i] = aes_last(x[i], keys);
}

static void expandKeys(const u8 *keys, i32 count, u8 *schedules) {
  for (size_t i = 0; i < (size_t)count; i++) expand_key(load_block(keys + 16 * i), schedules + SCHEDULE_BYTES * i);
}

INLINE void counter_batch(const vec *keys, vec counter, u8 *out, int n) {
  vec x[IN_FLIGHT];
  UNROLL for (int i = 0; i < n; i++) x[i] = advance(counter, i * BLOCKS);
  encrypt(keys, x, n);
  UNROLL for (int i = 0; i < n; i++) store(out + i * VEC_BYTES, x[i]);
}

static void keystreams(const u8 *schedules, i32 count, u64 low, u64 high, u8 *out, i32 bytes) {
  vec first = every_block(low, high) + block_numbers(1);
  for (size_t key = 0; key < (size_t)count; key++, out += bytes) {
    vec keys[ROUND_KEYS];
    spread_schedule(schedules + SCHEDULE_BYTES * key, keys);
    size_t at = 0;
    for (; at + BATCH_BYTES <= (size_t)bytes; at += BATCH_BYTES) {
      counter_batch(keys, advance(first, at / 16), out + at, IN_FLIGHT);
    }
    for (; at + VEC_BYTES <= (size_t)bytes; at += VEC_BYTES) counter_batch(keys, advance(first, at / 16), out + at, 1);
    if (at < (size_t)bytes) {
      u8 tail[VEC_BYTES];
      counter_batch(keys, advance(first, at / 16), tail, 1);
      memcpy(out + at, tail, bytes - at);
    }
  }
}

// AES(AES(x) ^ tweak) ^ AES(x) for a batch of x = in ^ offset.
INLINE void hash_batch(const vec *keys, vec tweak, vec offset, const u8 *in, u8 *out) {
  vec x[IN_FLIGHT], inner[IN_FLIGHT];
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) x[i] = load(in + i * VEC_BYTES) ^ offset;
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) {
    inner[i] = x[i];
    x[i] ^= advance(tweak, i * BLOCKS);
  }
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) store(out + i * VEC_BYTES, x[i] ^ inner[i]);
}

static void hash(u64 key_low, u64 key_high, u64 tweak, u64 low, u64 high, const u8 *in, u8 *out, i32 blocks) {
  vec keys[ROUND_KEYS], offset = every_block(low, high), first = advance(block_numbers(1), tweak);
  set_key(key_low, key_high, keys);
  size_t at = 0, bytes = (size_t)blocks * 16;
  for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) {
    hash_batch(keys, advance(first, at / 16), offset, in + at, out + at);
  }
  if (at < bytes) {
    u8 tail[BATCH_BYTES] = {0};
    memcpy(tail, in + at, bytes - at);
    hash_batch(keys, advance(first, at / 16), offset, tail, tail);
    memcpy(out + at, tail, bytes - at);
  }
}

INLINE void encrypt_batch(const vec *keys, const u8 *in, u8 *out) {
  vec x[IN_FLIGHT];
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) x[i] = load(in + i * VEC_BYTES);
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) store(out + i * VEC_BYTES, x[i]);
}

static void encryptBlocks(u64 key_low, u64 key_high, const u8 *in, u8 *out, i32 blocks) {
  vec keys[ROUND_KEYS];
  set_key(key_low, key_high, keys);
  size_t at = 0, bytes = (size_t)blocks * 16;
  for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) encrypt_batch(keys, in + at, out + at);
  if (at < bytes) {
    u8 tail[BATCH_BYTES] = {0};
    memcpy(tail, in + at, bytes - at);
    encrypt_batch(keys, tail, tail);
    memcpy(out + at, tail, bytes - at);
  }
}
