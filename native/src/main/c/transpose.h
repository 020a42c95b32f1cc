// Transposition of bit matrices. Column c of a row is bit c % 8 of its byte c / 8.

// Swaps the bits of a that the mask leaves out with the bits of b that it selects.
INLINE void swap_bits(vec *a, vec *b, int distance, u8 mask) {
  u64 masks = mask * 0x0101010101010101u;
  vec low = (*a & masks) | (*b << distance & ~masks);
  *b = (*a >> distance & masks) | (*b & ~masks);
  *a = low;
}

// Transposes the 16 x 16 bytes in each block of 16 vectors.
INLINE void transpose_bytes(vec *x) {
  vec y[16];
  UNROLL for (int pass = 0; pass < 4; pass++) {
    UNROLL for (int i = 0; i < 8; i++) {
      y[2 * i] = zip_low(8, x[i], x[i + 8]);
      y[2 * i + 1] = zip_high(8, x[i], x[i + 8]);
    }
    UNROLL for (int i = 0; i < 16; i++) x[i] = y[i];
  }
}

// Transposes BLOCKS squares of 128 x 128 bits, which lie `in_apart` bytes apart and go `out_apart` bytes apart:
// first each 8 x 8 square of bits in place, then the 16 x 16 squares of bytes.
INLINE void transpose_squares(const u8 *in, size_t in_stride, size_t in_apart, u8 *out, size_t out_stride,
                              size_t out_apart) {
  vec middle[8][16];
  for (int group = 0; group < 16; group++) {
    vec x[8];
    UNROLL for (int i = 0; i < 8; i++, in += in_stride) x[i] = in_apart == 16 ? load(in) : load_apart(in, in_apart);
    UNROLL for (int i = 0; i < 4; i++) swap_bits(x + i, x + i + 4, 4, 0x0f);
    UNROLL for (int i = 0; i < 4; i++) swap_bits(x + i + (i & 2), x + i + (i & 2) + 2, 2, 0x33);
    UNROLL for (int i = 0; i < 4; i++) swap_bits(x + 2 * i, x + 2 * i + 1, 1, 0x55);
    UNROLL for (int i = 0; i < 8; i++) middle[i][group] = x[i];
  }
  for (int bit = 0; bit < 8; bit++) {
    vec x[16];
    UNROLL for (int i = 0; i < 16; i++) x[i] = middle[bit][i];
    transpose_bytes(x);
    UNROLL for (int i = 0; i < 16; i++) {
      u8 *row = out + (8 * i + bit) * out_stride;
      out_apart == 16 ? store(row, x[i]) : store_apart(row, out_apart, x[i]);
    }
  }
}

// Any shape, 16 rows by 8 columns at a time.
static void transpose_strips(const u8 *in, size_t in_stride, size_t rows, size_t columns, u8 *out, size_t out_stride) {
  for (size_t row = 0; row < rows; row += 16) {
    size_t height = rows - row < 16 ? rows - row : 16;
    for (size_t column = 0; column < columns; column += 8) {
      const u8 *from = in + row * in_stride + column / 8;
      u64 halves[2] = {0, 0};
      if (height == 16) {
        UNROLL for (size_t i = 0; i < 16; i++) halves[i / 8] |= (u64)from[i * in_stride] << 8 * (i % 8);
      } else {
        for (size_t i = 0; i < height; i++) halves[i / 8] |= (u64)from[i * in_stride] << 8 * (i % 8);
      }
      vec bytes = every_block(halves[0], halves[1]);
      for (size_t bit = 0; bit < 8 && column + bit < columns; bit++) {
        uint16_t bits = (uint16_t)top_bits(bytes << (7 - bit));
        u8 *to = out + (column + bit) * out_stride + row / 8;
        height > 8 ? (void)memcpy(to, &bits, 2) : (void)(*to = (u8)bits);
      }
    }
  }
}

// A few columns of many rows, as when OT messages are cut to a bit or two. Loads whole blocks and keeps their first
// bytes, so the rows must be followed by 15 readable bytes. The number of rows is a multiple of VEC_BYTES.
static void transpose_narrow(const u8 *in, size_t in_stride, size_t rows, size_t columns, u8 *out, size_t out_stride) {
  for (size_t row = 0; row < rows; row += VEC_BYTES) {
    for (size_t column = 0; column < columns; column += 8) {
      const u8 *from = in + row * in_stride + column / 8;
      vec x[16];
      UNROLL for (int i = 0; i < 16; i++) x[i] = load_apart(from + i * in_stride, 16 * in_stride);
      UNROLL for (int i = 0; i < 8; i++) x[i] = zip_low(8, x[2 * i], x[2 * i + 1]);
      UNROLL for (int i = 0; i < 4; i++) x[i] = zip_low(16, x[2 * i], x[2 * i + 1]);
      UNROLL for (int i = 0; i < 2; i++) x[i] = zip_low(32, x[2 * i], x[2 * i + 1]);
      vec bytes = zip_low(64, x[0], x[1]);
      for (size_t bit = 0; bit < 8 && column + bit < columns; bit++) {
        u64 bits = top_bits(bytes << (7 - bit));
        memcpy(out + (column + bit) * out_stride + row / 8, &bits, VEC_BYTES / 8);
      }
    }
  }
}

static void transpose(const u8 *in, i32 in_stride, i32 rows, i32 columns, u8 *out, i32 out_stride) {
  size_t from = in_stride, to = out_stride, height = rows / 128 * 128, width = columns / 128 * 128;
  // The squares of a vector lie side by side along the longer edge, and what is left of that edge goes one at a time.
  size_t along = width > height ? width : height, whole = along / (128 * BLOCKS) * 128 * BLOCKS;
  for (size_t across = 0; across < width + height - along; across += 128) {
    for (size_t at = 0; at < along; at += at < whole ? 128 * BLOCKS : 128) {
      size_t row = width > height ? across : at, column = width > height ? at : across;
      const u8 *source = in + row * from + column / 8;
      u8 *target = out + column * to + row / 8;
      if (at >= whole) {
        transpose_squares(source, from, 0, target, to, 0);
      } else if (width > height) {
        transpose_squares(source, from, 16, target, to, 128 * to);
      } else {
        transpose_squares(source, from, 128 * from, target, to, 16);
      }
    }
  }
  if (width < (size_t)columns) {
    size_t spare_rows = (15 + from - 1) / from;
    size_t safe = height > 0 ? (rows - spare_rows < height ? height - VEC_BYTES : height) : 0;
    transpose_narrow(in + width / 8, from, safe, columns - width, out + width * to, to);
    transpose_strips(in + safe * from + width / 8, from, height - safe, columns - width, out + width * to + safe / 8, to);
  }
  if (height < (size_t)rows) transpose_strips(in + height * from, from, rows - height, columns, out + height / 8, to);
}
