// Gates on bit-sliced wires, and the moves between wires and dense rows of bits.

INLINE void xor_run(const u8 *a, const u8 *b, u8 *out, size_t bytes) {
  size_t at = 0;
  for (; at + VEC_BYTES <= bytes; at += VEC_BYTES) store(out + at, load(a + at) ^ load(b + at));
  for (; at + 16 <= bytes; at += 16) store_block(out + at, load_block(a + at) ^ load_block(b + at));
  for (; at + 8 <= bytes; at += 8) store64(out + at, load64(a + at) ^ load64(b + at));
  for (; at < bytes; at++) out[at] = a[at] ^ b[at];
}

static void xorBytes(const u8 *a, const u8 *b, u8 *out, i32 bytes) { xor_run(a, b, out, bytes); }

static void addProducts(const u8 *row, const u8 *rows, u8 *sums, i32 bytes, i32 count) {
  for (i32 r = 0; r < count; r++, rows += bytes, sums += bytes) {
    size_t at = 0;
    for (; at + VEC_BYTES <= (size_t)bytes; at += VEC_BYTES) {
      store(sums + at, load(sums + at) ^ (load(row + at) & load(rows + at)));
    }
    for (; at + 8 <= (size_t)bytes; at += 8) store64(sums + at, load64(sums + at) ^ (load64(row + at) & load64(rows + at)));
    for (; at < (size_t)bytes; at++) sums[at] ^= row[at] & rows[at];
  }
}

static void addSelected(const u8 *choices, const u8 *rows, i32 stride, u8 *sums, i32 bytes, i32 count) {
  for (i32 r = 0; r < count; r++, rows += stride, sums += bytes) {
    u64 mask = -(u64)(choices[r / 8] >> r % 8 & 1);
    vec wide = every_block(mask, mask);
    size_t at = 0;
    for (; at + VEC_BYTES <= (size_t)bytes; at += VEC_BYTES) store(sums + at, load(sums + at) ^ (wide & load(rows + at)));
    for (; at + 8 <= (size_t)bytes; at += 8) store64(sums + at, load64(sums + at) ^ (mask & load64(rows + at)));
    for (; at < (size_t)bytes; at++) sums[at] ^= mask & rows[at];
  }
}

INLINE void xor_gates(u8 *wires, const i32 *gates, i32 count, size_t bytes) {
  for (; count > 0; count--, gates += 3) xor_run(wires + gates[0], wires + gates[1], wires + gates[2], bytes);
}

// The common widths get loops of their own: up to 64 lanes of bits, one label, and a tile of labels.
static void xorGates(u8 *wires, const i32 *gates, i32 count, i32 bytes) {
  switch (bytes) {
    case 8: xor_gates(wires, gates, count, 8); break;
    case 16: xor_gates(wires, gates, count, 16); break;
    case 256: xor_gates(wires, gates, count, 256); break;
    default: xor_gates(wires, gates, count, bytes);
  }
}

INLINE u64 low_bits(u64 word, int bits) { return word & (~(u64)0 >> (64 - bits)); }

static void pack(const u8 *wires, const i32 *offsets, i32 rows, i32 count, i32 lanes, u8 *out) {
  for (i32 row = 0; row < rows; row++) {
    u64 pending = 0;
    int filled = 0;
    for (i32 i = 0; i < count; i++) {
      const u8 *wire = wires + *offsets++;
      if (lanes % 64 == 0) {
        memcpy(out, wire, lanes / 8);
        out += lanes / 8;
        continue;
      }
      for (i32 left = lanes; left > 0; left -= 64, wire += 8) {
        int bits = left < 64 ? left : 64;
        u64 word = low_bits(load64(wire), bits);
        pending |= word << filled;
        if (filled + bits >= 64) {
          store64(out, pending);
          out += 8;
          pending = word >> 1 >> (63 - filled);
        }
        filled = (filled + bits) % 64;
      }
    }
    for (; filled > 0; filled -= 8, pending >>= 8) *out++ = (u8)pending;
  }
}

// Up to eight bytes at a position of a row, without reading past the row.
INLINE u64 load_within(const u8 *row, size_t at, size_t bytes) {
  if (at + 8 <= bytes) return load64(row + at);
  u64 word = 0;
  for (size_t i = at; i < bytes; i++) word |= (u64)row[i] << 8 * (i - at);
  return word;
}

static void unpack(const u8 *in, u8 *wires, const i32 *offsets, i32 rows, i32 count, i32 lanes) {
  size_t bytes = ((size_t)count * lanes + 7) / 8;
  for (i32 row = 0; row < rows; row++, in += bytes) {
    for (size_t i = 0; i < (size_t)count; i++) {
      u8 *wire = wires + *offsets++;
      size_t at = i * lanes / 8;
      int shift = i * lanes % 8;
      if (lanes % 64 == 0) {
        memcpy(wire, in + at, lanes / 8);
        continue;
      }
      for (i32 left = lanes; left > 0; left -= 64, wire += 8, at += 8) {
        u64 next = at + 8 < bytes ? in[at + 8] : 0;
        store64(wire, low_bits(load_within(in, at, bytes) >> shift | next << 1 << (63 - shift), left < 64 ? left : 64));
      }
    }
  }
}
