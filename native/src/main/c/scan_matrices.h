// The scan for several queries over narrow rows, as products of 8 x 8 bit matrices with GFNI. One byte of eight rows is a
// matrix, and a query's bits for those rows are a vector. One instruction does eight matrices for eight queries.

enum { MOST_GROUPS = 64, MATRIX_BYTES = 16384, WIDEST_MATRIX_ROW = 256, FEWEST_MATRIX_QUERIES = 4 };

#define permute_bytes(a, b, places) ((vec)_mm512_permutex2var_epi8((native)(a), (native)(places), (native)(b)))
#define multiply_bits(vectors, matrices) ((vec)_mm512_gf2p8affine_epi64_epi8((native)(vectors), (native)(matrices), 0))
#define EVERY_BYTE 0x0101010101010101u

// Makes the 16 matrices of one block of eight rows. GFNI takes a matrix's last byte first.
INLINE void to_matrices(const u8 *rows, size_t bytes, vec *matrices) {
  vec upper = load_apart(rows, bytes), lower = load_apart(rows + 4 * bytes, bytes);
  vec places = (vec){0, 1, 2, 3, 4, 5, 6, 7} * EVERY_BYTE + 0x0010203040506070u, transposing = (vec){0} + 0x0102040810204080u;
  matrices[0] = multiply_bits(transposing, permute_bytes(upper, lower, places));
  matrices[1] = multiply_bits(transposing, permute_bytes(upper, lower, places + 8 * EVERY_BYTE));
}

// Makes a word for each group of eight rows, with a byte from each of up to eight queries.
INLINE void to_vectors(const u8 *bits, size_t stride, size_t queries, size_t groups, u64 *vectors) {
  vec x[8], y[8];
  UNROLL for (size_t q = 0; q < 8; q++) {
    x[q] = q < queries ? (vec)_mm512_maskz_loadu_epi8(~0ull >> (MOST_GROUPS - groups), bits + q * stride) : (vec){0};
  }
  UNROLL for (int round = 0; round < 3; round++) {
    UNROLL for (int i = 0; i < 4; i++) y[2 * i] = zip_low(8, x[i], x[i + 4]), y[2 * i + 1] = zip_high(8, x[i], x[i + 4]);
    memcpy(x, y, sizeof x);
  }
  UNROLL for (int i = 0; i < 8; i++) store_apart((u8 *)(vectors + 2 * i), 128, x[i]);
}

// Adds one block to each query's sum. The products have a word for each of its bytes, and in that a byte for each query.
INLINE void add_products(vec low, vec high, size_t queries, u8 *sums, size_t bytes) {
  vec places = (vec){0, 64, 1, 65, 2, 66, 3, 67} * EVERY_BYTE + 0x3830282018100800u;
  _Alignas(64) u8 blocks[2 * VEC_BYTES];
  store(blocks, permute_bytes(low, high, places));
  store(blocks + VEC_BYTES, permute_bytes(low, high, places + 4 * EVERY_BYTE));
  for (size_t q = 0; q < queries; q++) store_block(sums + q * bytes, load_block(sums + q * bytes) ^ load_block(blocks + 16 * q));
}

// Returns how many rows it took: all whole groups of eight, or none where masking is quicker.
static size_t scan_narrow(const u8 *rows, size_t bytes, size_t count, const u8 *bits, size_t stride, size_t queries, u8 *sums) {
  if (bytes > WIDEST_MATRIX_ROW || queries < FEWEST_MATRIX_QUERIES) return 0;
  vec matrices[MATRIX_BYTES / VEC_BYTES];
  u64 vectors[MOST_GROUPS];
  size_t tile = MATRIX_BYTES / 8 / bytes < MOST_GROUPS ? MATRIX_BYTES / 8 / bytes : MOST_GROUPS;
  // The passes over one tile ask for the next, a little with every product.
  size_t step = 2 * VEC_BYTES / ((queries + 7) / 8) + 1;
  for (size_t first = 0; first < count / 8; first += tile, rows += 8 * tile * bytes) {
    size_t groups = count / 8 - first < tile ? count / 8 - first : tile;
    for (size_t group = 0; group < groups; group++) {
      for (size_t at = 0; at < bytes; at += 16) {
        to_matrices(rows + 8 * group * bytes + at, bytes, matrices + at / 8 * groups + 2 * group);
      }
    }
    uintptr_t ahead = (uintptr_t)rows + 8 * tile * bytes;
    for (size_t q = 0; q < queries; q += 8) {
      size_t some = queries - q < 8 ? queries - q : 8;
      to_vectors(bits + q * stride + first, stride, some, groups, vectors);
      const vec *matrix = matrices;
      for (size_t at = 0; at < bytes; at += 16) {
        vec low = {0}, high = {0};
        _Pragma("GCC unroll 4") for (size_t group = 0; group < groups; group++, matrix += 2, ahead += step) {
          __builtin_prefetch((const void *)ahead);
          low ^= multiply_bits((vec){0} + vectors[group], matrix[0]);
          high ^= multiply_bits((vec){0} + vectors[group], matrix[1]);
        }
        add_products(low, high, some, sums + q * bytes + at, bytes);
      }
    }
  }
  return count / 8 * 8;
}
