// Trees of AES outputs. The lowest bit of a node is its control bit, and the other 127 are its seed.

INLINE __m128i load_block(const u8 *from) { return _mm_loadu_si128((const __m128i *)from); }

INLINE void store_block(u8 *to, __m128i value) { _mm_storeu_si128((__m128i *)to, value); }

// All ones in each block whose control bit is set.
INLINE vec controls(vec nodes) { return SIMD(shuffle_epi32)(SIMD(srai_epi32)(SIMD(slli_epi32)(nodes, 31), 31), 0); }

INLINE vec combine(vec a, vec b, int additive) { return additive ? SIMD(add_epi64)(a, b) : (vec)(a ^ b); }

// Adds each of so many blocks to one block in memory.
INLINE void add_blocks(u8 *sum, const u8 *blocks, int count, int additive) {
  __m128i total = load_block(sum);
  for (int i = 0; i < count; i++) {
    __m128i block = load_block(blocks + 16 * i);
    total = additive ? _mm_add_epi64(total, block) : _mm_xor_si128(total, block);
  }
  store_block(sum, total);
}

// One child of each parent of a batch, `apart` bytes from the last. Returns their sum.
INLINE vec grow_batch(const vec *keys, const u8 *parents, u64 number, vec correction, vec sign, u8 *out, size_t apart,
                      int additive) {
  vec x[IN_FLIGHT], seed_bits = ~every_block(1, 0), numbers = every_block(number, 0), sum = every_block(0, 0);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) x[i] = (load(parents + i * VEC_BYTES) & seed_bits) ^ numbers;
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) {
    vec parent = load(parents + i * VEC_BYTES);
    vec child = combine(x[i] ^ (parent & seed_bits) ^ numbers, controls(parent) & correction, additive);
    if (additive) child = SIMD(sub_epi64)(child ^ sign, sign);
    store_apart(out + i * BLOCKS * apart, out + (i * BLOCKS + 1) * apart, child);
    sum = combine(sum, child, additive);
  }
  return sum;
}

INLINE void grow_tree(const vec *keys, const u8 *restrict parents, size_t count, size_t width, const u8 *corrections,
                      vec sign, u8 *restrict children, u8 *sums, int additive) {
  memset(sums, 0, 16 * width);
  for (size_t at = 0; at < count; at += IN_FLIGHT * BLOCKS, parents += BATCH_BYTES) {
    for (size_t child = 0; child < width; child++) {
      vec correction = spread(load_block(corrections + 16 * child));
      u8 *out = children + 16 * (at * width + child);
      if (at + IN_FLIGHT * BLOCKS <= count) {
        vec sum = grow_batch(keys, parents, child, correction, sign, out, 16 * width, additive);
        add_blocks(sums + 16 * child, (const u8 *)&sum, BLOCKS, additive);
      } else {
        u8 last[BATCH_BYTES] = {0}, grown[BATCH_BYTES + 16];
        for (size_t i = 0; at + i < count; i++) store_block(last + 16 * i, load_block(parents + 16 * i));
        grow_batch(keys, last, child, correction, sign, grown, 16, additive);
        for (size_t i = 0; at + i < count; i++) store_block(out + 16 * width * i, load_block(grown + 16 * i));
        add_blocks(sums + 16 * child, grown, (int)(count - at), additive);
      }
    }
  }
}

// The sign is 0 for XOR, and 1 or -1 for 64-bit words.
static void growLevel(u64 key_low, u64 key_high, i32 trees, const u8 *parents, i32 parent_stride, i32 count, i32 width,
                      i32 sign, const u8 *corrections, u8 *children, i32 child_stride, u8 *sums) {
  vec keys[ROUND_KEYS], negative = every_block(-(u64)(sign < 0), -(u64)(sign < 0));
  for (size_t tree = 0; tree < (size_t)trees; tree++, corrections += 16 * (size_t)width, sums += 16 * (size_t)width) {
    const u8 *from = parents + tree * parent_stride;
    u8 *to = children + tree * child_stride;
    set_key(key_low + tree, key_high, keys);
    sign ? grow_tree(keys, from, count, width, corrections, negative, to, sums, 1)
         : grow_tree(keys, from, count, width, corrections, negative, to, sums, 0);
  }
}

// Replaces n vectors x by H(x) and writes x ^ H(x) to the right. Returns the sum of the former.
INLINE vec split_batch(const vec *keys, u8 *left, u8 *right, int n) {
  vec x[IN_FLIGHT], sum = every_block(0, 0);
  UNROLL for (int i = 0; i < n; i++) {
    vec node = load(left + i * VEC_BYTES);
    x[i] = SIMD(shuffle_epi32)(node, 0x4e) ^ (node & every_block(0, ~(u64)0));
    store(right + i * VEC_BYTES, x[i]);
  }
  encrypt(keys, x, n);
  UNROLL for (int i = 0; i < n; i++) {
    vec hashed = (x[i] ^ load(right + i * VEC_BYTES)) & ~every_block(1, 0);
    store(right + i * VEC_BYTES, hashed ^ load(left + i * VEC_BYTES));
    store(left + i * VEC_BYTES, hashed);
    sum ^= hashed;
  }
  return sum;
}

// The sender has a delta and writes the message; the receiver has none and reads it.
static void halfTree(u64 key_low, u64 key_high, i32 depth, const u8 *ots, const u8 *delta, u8 *message, u8 *leaves) {
  vec keys[ROUND_KEYS];
  set_key(key_low, key_high, keys);
  __m128i marker = _mm_set_epi64x(0, 1);
  store_block(leaves, load_block(ots));
  store_block(leaves + 16, load_block(ots) ^ (delta ? _mm_andnot_si128(marker, load_block(delta)) : marker));
  for (int level = 1; level < depth; level++, message += 16) {
    size_t bytes = (size_t)16 << level, at = 0;
    u8 *right = leaves + bytes, total[16];
    vec sum = every_block(0, 0);
    for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) sum ^= split_batch(keys, leaves + at, right + at, IN_FLIGHT);
    for (; at < bytes; at += VEC_BYTES) sum ^= split_batch(keys, leaves + at, right + at, 1);
    store_block(total, load_block(ots + 16 * level));
    add_blocks(total, (const u8 *)&sum, BLOCKS, 0);
    if (delta) {
      store_block(message, load_block(total));
      continue;
    }
    // Only the right child of the one unknown node has inherited a control bit.
    vec patch = spread(load_block(total) ^ (load_block(message) & ~marker));
    for (at = 0; at < bytes; at += VEC_BYTES) {
      vec here = controls(load(right + at)) & patch;
      store(leaves + at, load(leaves + at) ^ here);
      store(right + at, load(right + at) ^ here);
    }
  }
}
