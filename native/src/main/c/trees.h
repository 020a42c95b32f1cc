// Trees of AES outputs. The lowest bit of a node is its control bit, and the other 127 are its seed.

INLINE vec combine(vec a, vec b, int additive) { return additive ? a + b : a ^ b; }

// Adds so many blocks in turn to each of `width` blocks in memory.
INLINE void add_blocks(u8 *sums, size_t width, const u8 *blocks, size_t count, int additive) {
  for (size_t i = 0; i < count; i++) {
    block a = load_block(sums + i % width * 16), b = load_block(blocks + 16 * i);
    store_block(sums + i % width * 16, additive ? a + b : a ^ b);
  }
}

// A batch of children, `apart` bytes from each other: one of each parent, or with `twins` two. Returns their sum.
INLINE vec grow_batch(const vec *keys, const u8 *parents, vec numbers, vec correction, vec sign, u8 *out, size_t apart,
                      int twins, int additive) {
  vec x[IN_FLIGHT], nodes[IN_FLIGHT], seed_bits = ~every_block(1, 0), sum = {0};
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) {
    nodes[i] = twins ? load_twice(parents + i * VEC_BYTES / 2) : load(parents + i * VEC_BYTES);
    x[i] = (nodes[i] & seed_bits) ^ numbers;
  }
  encrypt(keys, x, IN_FLIGHT);
  UNROLL for (int i = 0; i < IN_FLIGHT; i++) {
    vec child = combine(x[i] ^ (nodes[i] & seed_bits) ^ numbers, low_bit_masks(nodes[i]) & correction, additive);
    if (additive) child = (child ^ sign) - sign;
    apart == 16 ? store(out + i * VEC_BYTES, child) : store_apart(out + i * BLOCKS * apart, apart, child);
    sum = combine(sum, child, additive);
  }
  return sum;
}

// Grows as many parents as fill whole batches, if their children are one or two and so fill whole vectors. Returns how many.
INLINE size_t grow_densely(const vec *keys, const u8 *parents, size_t count, size_t width, const u8 *corrections,
                           vec sign, u8 *children, u8 *sums, int additive) {
  vec correction, numbers = {0}, sum = {0};
  UNROLL for (size_t i = 0; i < BLOCKS; i++) {
    numbers[2 * i] = i % width;
    correction[2 * i] = load64(corrections + i % width * 16);
    correction[2 * i + 1] = load64(corrections + i % width * 16 + 8);
  }
  size_t at = 0, batch = IN_FLIGHT * BLOCKS / width;
  for (; at + batch <= count; at += batch) {
    vec grown = grow_batch(keys, parents + 16 * at, numbers, correction, sign, children + 16 * width * at, 16, width == 2, additive);
    sum = combine(sum, grown, additive);
  }
  add_blocks(sums, width, (const u8 *)&sum, BLOCKS, additive);
  return at;
}

INLINE void grow_tree(const vec *keys, const u8 *restrict parents, size_t count, size_t width, const u8 *corrections,
                      vec sign, u8 *restrict children, u8 *sums, int additive) {
  memset(sums, 0, 16 * width);
  size_t at = 0;
  if (width == 1) at = grow_densely(keys, parents, count, 1, corrections, sign, children, sums, additive);
  if (width == 2 && BLOCKS > 1) at = grow_densely(keys, parents, count, 2, corrections, sign, children, sums, additive);
  for (; at < count; at += IN_FLIGHT * BLOCKS) {
    for (size_t child = 0; child < width; child++) {
      vec correction = spread(load_block(corrections + 16 * child)), number = every_block(child, 0);
      u8 *out = children + 16 * (at * width + child);
      if (at + IN_FLIGHT * BLOCKS <= count) {
        vec sum = grow_batch(keys, parents + 16 * at, number, correction, sign, out, 16 * width, 0, additive);
        add_blocks(sums + 16 * child, 1, (const u8 *)&sum, BLOCKS, additive);
      } else {
        u8 last[BATCH_BYTES] = {0}, grown[BATCH_BYTES];
        memcpy(last, parents + 16 * at, 16 * (count - at));
        grow_batch(keys, last, number, correction, sign, grown, 16, 0, additive);
        for (size_t i = 0; at + i < count; i++) store_block(out + 16 * width * i, load_block(grown + 16 * i));
        add_blocks(sums + 16 * child, 1, grown, count - at, additive);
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
    x[i] = swap_halves(node) ^ (node & every_block(0, ~(u64)0));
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

// Splits the nodes of a level, and adds the left children to a total.
INLINE void split_level(const vec *keys, u8 *left, size_t bytes, u8 *total) {
  if (bytes < VEC_BYTES) {
    u8 halves[2][VEC_BYTES] = {{0}};
    memcpy(halves[0], left, bytes);
    split_batch(keys, halves[0], halves[1], 1);
    memcpy(left, halves[0], bytes);
    memcpy(left + bytes, halves[1], bytes);
    add_blocks(total, 1, left, bytes / 16, 0);
    return;
  }
  vec sum = {0};
  size_t at = 0;
  for (; at + BATCH_BYTES <= bytes; at += BATCH_BYTES) sum ^= split_batch(keys, left + at, left + bytes + at, IN_FLIGHT);
  for (; at < bytes; at += VEC_BYTES) sum ^= split_batch(keys, left + at, left + bytes + at, 1);
  add_blocks(total, 1, (const u8 *)&sum, BLOCKS, 0);
}

// The sender has a delta and writes the message; the receiver has none and reads it.
static void halfTree(u64 key_low, u64 key_high, i32 depth, const u8 *ots, const u8 *delta, u8 *message, u8 *leaves) {
  vec keys[ROUND_KEYS];
  set_key(key_low, key_high, keys);
  block marker = {1, 0};
  store_block(leaves, load_block(ots));
  store_block(leaves + 16, load_block(ots) ^ (delta ? load_block(delta) & ~marker : marker));
  for (int level = 1; level < depth; level++, message += 16) {
    size_t bytes = (size_t)16 << level, at = 0;
    u8 *right = leaves + bytes, total[16];
    store_block(total, load_block(ots + 16 * level));
    split_level(keys, leaves, bytes, total);
    if (delta) {
      store_block(message, load_block(total));
      continue;
    }
    // Only the right child of the one unknown node has inherited a control bit.
    block patch = load_block(total) ^ (load_block(message) & ~marker);
    for (; at + VEC_BYTES <= bytes; at += VEC_BYTES) {
      vec here = low_bit_masks(load(right + at)) & spread(patch);
      store(leaves + at, load(leaves + at) ^ here);
      store(right + at, load(right + at) ^ here);
    }
    for (; at < bytes; at += 16) {
      block here = -(load64(right + at) & 1) & patch;
      store_block(leaves + at, load_block(leaves + at) ^ here);
      store_block(right + at, load_block(right + at) ^ here);
    }
  }
}
