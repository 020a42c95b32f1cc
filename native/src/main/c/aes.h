// AES-128 (FIPS-197) in counter mode, and the tweakable hash built on it.

enum { ROUND_KEYS = 11, IN_FLIGHT = 8, BATCH_BYTES = IN_FLIGHT * VEC_BYTES };

INLINE void expand_key(__m128i key, __m128i *schedule) {
  static const int constants[] = {1, 2, 4, 8, 16, 32, 64, 128, 27, 54};
  _mm_storeu_si128(schedule, key);
  UNROLL for (int round = 1; round < ROUND_KEYS; round++) {
    // With four equal columns ShiftRows does nothing, so the last round is SubWord plus the round constant.
    __m128i rotated = _mm_shuffle_epi8(key, _mm_set1_epi32(0x0c0f0e0d));
    __m128i word = _mm_aesenclast_si128(rotated, _mm_set1_epi32(constants[round - 1]));
    key ^= _mm_slli_si128(key, 4);
    key ^= _mm_slli_si128(key, 8) ^ word;
    _mm_storeu_si128(schedule + round, key);
  }
}

INLINE void spread_schedule(const __m128i *schedule, vec *keys) {
  UNROLL for (int round = 0; round < ROUND_KEYS; round++) keys[round] = spread(_mm_loadu_si128(schedule + round));
}

static void set_key(u64 low, u64 high, vec *keys) {
  __m128i schedule[ROUND_KEYS];
  expand_key(_mm_set_epi64x((long long)high, (long long)low), schedule);
  spread_schedule(schedule, keys);
}

INLINE void encrypt(const vec *keys, vec *x, int n) {
  UNROLL for (int i = 0; i < n; i++) x[i] ^= keys[0];
  UNROLL for (int round = 1; round < 10; round++) {
    UNROLL for (int i = 0; i < n; i++) x[i] = aes_round(x[i], keys[round]);
  }
  UNROLL for (int i = 0; i < n; i++) x[i] = aes_last(x[i], keys[10]);
}

static void expandKeys(const u8 *keys, i32 count, u8 *schedules) {
  for (size_t i = 0; i < (size_t)count; i++) {
    expand_key(_mm_loadu_si128((const __m128i *)keys + i), (__m128i *)schedules + ROUND_KEYS * i);
  }
}

INLINE void counter_batch(const vec *keys, vec counter, u8 *out) {
  vec x[IN_FLIGHT];
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) x[i] = advance(counter, i * BLOCKS);
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) store(out + i * VEC_BYTES, x[i]);
}

static void keystreams(const u8 *schedules, i32 count, u64 low, u64 high, u8 *out, i32 bytes) {
  vec first = SIMD(add_epi64)(every_block(low, high), block_numbers(1));
  for (size_t key = 0; key < (size_t)count; key++, out += bytes) {
    vec keys[ROUND_KEYS];
    spread_schedule((const __m128i *)schedules + ROUND_KEYS * key, keys);
    size_t at = 0;
    for (; at + BATCH_BYTES <= (size_t)bytes; at += BATCH_BYTES) counter_batch(keys, advance(first, at / 16), out + at);
    if (at < (size_t)bytes) {
      u8 tail[BATCH_BYTES];
      counter_batch(keys, advance(first, at / 16), tail);
      memcpy(out + at, tail, bytes - at);
    }
  }
}

// AES(AES(x) ^ tweak) ^ AES(x) for n vectors x = in ^ offset. AES(x) waits in the output, as the registers are full.
INLINE void hash_batch(const vec *keys, vec tweak, vec offset, const u8 *in, u8 *out, int n) {
  vec x[IN_FLIGHT];
  UNROLL for (int i = 0; i < n; i++) x[i] = load(in + i * VEC_BYTES) ^ offset;
  encrypt(keys, x, n);
  UNROLL for (int i = 0; i < n; i++) {
    store(out + i * VEC_BYTES, x[i]);
    x[i] ^= advance(tweak, i * BLOCKS);
  }
  encrypt(keys, x, n);
  UNROLL for (int i = 0; i < n; i++) store(out + i * VEC_BYTES, x[i] ^ load(out + i * VEC_BYTES));
}

static void hash(u64 key_low, u64 key_high, u64 tweak, u64 low, u64 high, const u8 *in, u8 *out, i32 blocks) {
  vec keys[ROUND_KEYS], offset = every_block(low, high), first = advance(block_numbers(1), tweak);
  set_key(key_low, key_high, keys);
  size_t at = 0, bytes = (size_t)blocks * 16;
  for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) {
    hash_batch(keys, advance(first, at / 16), offset, in + at, out + at, IN_FLIGHT);
  }
  if (at < bytes) {
    u8 tail[BATCH_BYTES] = {0};
    memcpy(tail, in + at, bytes - at);
    hash_batch(keys, advance(first, at / 16), offset, tail, tail, IN_FLIGHT);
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
