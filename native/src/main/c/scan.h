// The scan of private retrieval: for each query, the XOR of the rows that its bits select. Every row is read and
// masked. A tile of rows stays in the first-level cache while all queries pass over it.

enum { TILE_BYTES = 8192, TILE_ROWS = 256, QUERIES_AT_ONCE = BLOCKS == 4 ? 8 : 4 };

// Rows are often only 32 bytes wide, so the widest registers would go unfilled.
#define STRIP_BYTES (BLOCKS == 1 ? 16 : 32)
typedef i32 strip __attribute__((vector_size(STRIP_BYTES)));
typedef i32 narrow __attribute__((vector_size(16)));
typedef i32 words __attribute__((vector_size(VEC_BYTES)));

// A word of all ones for each set bit. It may write up to 15 masks past the count.
INLINE void spread_bits(const u8 *bits, size_t count, i32 *masks) {
  static const i32 places[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  for (size_t at = 0; at < count; at += 16) {
    words both = (words){0} + (bits[at / 8] | (at + 8 < count ? bits[at / 8 + 1] << 8 : 0));
    UNROLL for (int i = 0; i < 16; i += 4 * BLOCKS) {
      words place = (words)load((const u8 *)(places + i));
      store((u8 *)(masks + at + i), (vec)((both & place) == place));
    }
  }
}

// Scans the part of a tile's rows that starts at `at` and is so many of the type wide. A lone query over narrow
// rows waits only for memory, so it asks for the next tile as it goes.
#define SCAN(type, columns) \
  do { \
    type sum[QUERIES_AT_ONCE][columns], x; \
    UNROLL for (int i = 0; i < queries * columns; i++) { \
      memcpy(&x, sums + i / columns * bytes + at + i % columns * sizeof x, sizeof x); \
      sum[i / columns][i % columns] = x; \
    } \
    _Pragma("GCC unroll 2") for (size_t row = 0; row < count; row++) { \
      if (queries == 1 && columns == 1) __builtin_prefetch((const void *)(next + row * bytes)); \
      UNROLL for (int c = 0; c < columns; c++) { \
        memcpy(&x, rows + row * bytes + at + c * sizeof x, sizeof x); \
        UNROLL for (int q = 0; q < queries; q++) sum[q][c] ^= x & masks[q][row]; \
      } \
    } \
    UNROLL for (int i = 0; i < queries * columns; i++) { \
      x = sum[i / columns][i % columns]; \
      memcpy(sums + i / columns * bytes + at + i % columns * sizeof x, &x, sizeof x); \
    } \
    at += columns * sizeof x; \
  } while (0)

INLINE void scan_tile(const u8 *rows, size_t bytes, size_t count, const u8 *bits, size_t stride, u8 *sums, int queries) {
  _Alignas(64) i32 masks[QUERIES_AT_ONCE][TILE_ROWS];
  UNROLL for (int q = 0; q < queries; q++) spread_bits(bits + q * stride, count, masks[q]);
  size_t at = 0;
  uintptr_t next = (uintptr_t)rows + TILE_BYTES;
  while (at + 2 * VEC_BYTES <= bytes) SCAN(words, 2);
  if (BLOCKS == 4 && at + VEC_BYTES <= bytes) SCAN(words, 1);
  if (at + STRIP_BYTES <= bytes) SCAN(strip, 1);
  if (BLOCKS > 1 && at < bytes) SCAN(narrow, 1);
}

#if BLOCKS == 4
#include "scan_matrices.h"
#else
#include "scan_nibbles.h"
#endif

static void scanRows(const u8 *rows, i32 row_bytes, i32 row_count, const u8 *bits, i32 stride, i32 queries, u8 *sums) {
  size_t done = scan_narrow(rows, row_bytes, row_count, bits, stride, queries, sums);
  rows += done * row_bytes, bits += done / 8, row_count -= done;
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
