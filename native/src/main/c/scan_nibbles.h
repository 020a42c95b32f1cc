// The scan for many queries over narrow rows, by four Russians within registers. One byte of four rows has 16 possible
// sums, which fill a block, and one shuffle picks among them for 16 queries. No address depends on a query.

enum { QUADS = 32, NIBBLE_ROWS = 4 * QUADS * BLOCKS, WIDEST_NIBBLE_ROW = 256, FEWEST_NIBBLE_QUERIES = 16 };

// Makes the table of each of 16 bytes. Each block of a vector has four rows of its own part of the tile.
INLINE void to_tables(const u8 *rows, size_t bytes, vec *tables) {
  vec x[16] = {{0}};
  UNROLL for (int i = 0; i < 4; i++) x[1 << i] = load_apart(rows + i * bytes, 4 * QUADS * bytes);
  UNROLL for (int i = 3; i < 16; i++) x[i] = x[i & -i] ^ x[i & (i - 1)];
  transpose_bytes(x);
  UNROLL for (int i = 0; i < 16; i++) tables[i] = x[i];
}

// Adds one block of the tile's rows to the sums of up to 16 queries.
INLINE void add_lookups(const vec *tables, const u8 *bits, size_t stride, size_t queries, u8 *sums, size_t bytes) {
  vec chosen[16], found[16], nibble = every_block(0x0f0f0f0f0f0f0f0fu, 0x0f0f0f0f0f0f0f0fu);
  UNROLL for (size_t q = 0; q < 16; q++) chosen[q] = q < queries ? load(bits + q * stride) : (vec){0};
  transpose_bytes(chosen);
  for (int first = 0; first < 16; first += 8) {
    vec sum[8] = {{0}};
    const vec *table = tables + first;
    _Pragma("GCC unroll 1") for (int at = 0; at < 16; at++, table += 32) {
      vec low = chosen[at] & nibble, high = chosen[at] >> 4 & nibble;
      UNROLL for (int i = 0; i < 8; i++) sum[i] ^= look_up(table[i], low) ^ look_up(table[16 + i], high);
    }
    UNROLL for (int i = 0; i < 8; i++) found[first + i] = sum[i];
  }
  transpose_bytes(found);
  for (size_t q = 0; q < queries; q++) add_blocks(sums + q * bytes, 1, (const u8 *)(found + q), BLOCKS, 0);
}

// Returns how many rows it took: all whole tiles, or none where masking is quicker.
static size_t scan_narrow(const u8 *rows, size_t bytes, size_t count, const u8 *bits, size_t stride, size_t queries, u8 *sums) {
  if (bytes > WIDEST_NIBBLE_ROW || queries < FEWEST_NIBBLE_QUERIES) return 0;
  vec tables[16 * QUADS];
  for (size_t tile = 0; tile < count / NIBBLE_ROWS; tile++, rows += NIBBLE_ROWS * bytes, bits += NIBBLE_ROWS / 8) {
    uintptr_t ahead = (uintptr_t)rows + NIBBLE_ROWS * bytes;
    for (size_t at = 0; at < bytes; at += 16) {
      for (size_t quad = 0; quad < QUADS; quad++) {
        UNROLL for (int i = 0; i < BLOCKS; i++, ahead += 64) __builtin_prefetch((const void *)ahead);
        to_tables(rows + 4 * quad * bytes + at, bytes, tables + 16 * quad);
      }
      for (size_t q = 0; q < queries; q += 16) {
        add_lookups(tables, bits + q * stride, stride, queries - q < 16 ? queries - q : 16, sums + q * bytes + at, bytes);
      }
    }
  }
  return count / NIBBLE_ROWS * NIBBLE_ROWS;
}
