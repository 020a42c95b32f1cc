// The scan of private retrieval: for each query, the XOR of the rows that its bits select. Every row is read and
// masked. A tile of rows stays in the first-level cache while all queries pass over it.

enum { TILE_BYTES = 8192, TILE_ROWS = 256, QUERIES_AT_ONCE = 4 };

// A word of all ones for each set bit. It may write up to seven masks past the count.
INLINE void spread_bits(const u8 *bits, size_t count, i32 *masks) {
  static const i32 places[8] = {1, 2, 4, 8, 16, 32, 64, 128};
  for (size_t at = 0; at < count; at += 8) {
    vec byte = SIMD(set1_epi8)((char)bits[at / 8]);
    UNROLL for (int i = 0; i < 8; i += 4 * BLOCKS) {
      vec place = load((const u8 *)(places + i));
      store((u8 *)(masks + at + i), SIMD(cmpeq_epi32)(byte & place, place));
    }
  }
}

// A strip of the tile that is `vectors` wide, or one block wide if that is 0.
INLINE void scan_strip(const u8 *rows, size_t row_bytes, size_t count, i32 (*masks)[TILE_ROWS], u8 *sums, int queries,
                       int vectors) {
  int columns = vectors ? vectors : 1;
  vec sum[QUERIES_AT_ONCE][2];
  UNROLL for (int q = 0; q < queries; q++) sum[q][0] = sum[q][1] = every_block(0, 0);
  _Pragma("GCC unroll 2") for (size_t row = 0; row < count; row++, rows += row_bytes) {
    vec x[2];
    UNROLL for (int c = 0; c < columns; c++) x[c] = vectors ? load(rows + c * VEC_BYTES) : spread(load_block(rows));
    UNROLL for (int q = 0; q < queries; q++) {
      vec mask = SIMD(set1_epi32)(masks[q][row]);
      UNROLL for (int c = 0; c < columns; c++) sum[q][c] ^= x[c] & mask;
    }
  }
  UNROLL for (int q = 0; q < queries; q++, sums += row_bytes) {
    UNROLL for (int c = 0; c < vectors; c++) store(sums + c * VEC_BYTES, load(sums + c * VEC_BYTES) ^ sum[q][c]);
    vec narrow = sum[q][0];
    if (!vectors) add_blocks(sums, (const u8 *)&narrow, 1, 0);
  }
}

INLINE void scan_tile(const u8 *rows, size_t bytes, size_t count, const u8 *bits, size_t stride, u8 *sums, int queries) {
  _Alignas(32) i32 masks[QUERIES_AT_ONCE][TILE_ROWS];
  UNROLL for (int q = 0; q < queries; q++) spread_bits(bits + q * stride, count, masks[q]);
  size_t at = 0;
  for (; at + 2 * VEC_BYTES <= bytes; at += 2 * VEC_BYTES) scan_strip(rows + at, bytes, count, masks, sums + at, queries, 2);
  for (; at + VEC_BYTES <= bytes; at += VEC_BYTES) scan_strip(rows + at, bytes, count, masks, sums + at, queries, 1);
  if (at < bytes) scan_strip(rows + at, bytes, count, masks, sums + at, queries, 0);
}

static void scanRows(const u8 *rows, i32 row_bytes, i32 row_count, const u8 *bits, i32 stride, i32 queries, u8 *sums) {
  size_t bytes = row_bytes, tile = TILE_BYTES / bytes / 8 * 8;
  tile = tile < 8 ? 8 : tile > TILE_ROWS ? TILE_ROWS : tile;
  size_t passes = queries / QUERIES_AT_ONCE + queries % QUERIES_AT_ONCE;
  // Narrow rows come too slowly from memory unless each pass asks for its part of the next tile.
  size_t part = tile * bytes <= TILE_BYTES && passes > 1 ? tile * bytes / passes / 64 * 64 + 64 : 0;
  for (size_t first = 0; first < (size_t)row_count; first += tile, rows += tile * bytes, bits += tile / 8) {
    size_t count = row_count - first < tile ? row_count - first : tile;
    uintptr_t ahead = (uintptr_t)rows + tile * bytes;
    for (size_t q = 0; q < (size_t)queries;) {
      for (uintptr_t end = ahead + part; ahead < end; ahead += 64) __builtin_prefetch((const void *)ahead);
      if (q + QUERIES_AT_ONCE <= (size_t)queries) {
        scan_tile(rows, bytes, count, bits + q * stride, stride, sums + q * bytes, QUERIES_AT_ONCE);
        q += QUERIES_AT_ONCE;
      } else {
        scan_tile(rows, bytes, count, bits + q * stride, stride, sums + q * bytes, 1);
        q++;
      }
    }
  }
}
