// Calls every loop of the library on seeded shapes, in buffers of exactly the promised sizes, and writes all that they
// produce to standard output. With no argument it prints the best level, and with one it runs that level.
#include <stdio.h>
#include <stdlib.h>

#include "../../main/c/loops.h"

#define UNWRAP(...) __VA_ARGS__
#define DECLARE(name, parameters, arguments) void name(i32 level, UNWRAP parameters);
TACIT_LOOPS(DECLARE)
i32 bestLevel(void);

enum { ROUNDS = 120, MAX_BUFFERS = 16 };

static i32 level;
static u64 state = 1;
static struct {
  u8 *bytes;
  size_t size;
} buffers[MAX_BUFFERS];
static int buffer_count;

// SplitMix64. Compilers evaluate arguments in different orders, so no call has two that draw.
static u64 draw(void) {
  u64 x = state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// From 1 to the limit, with small and round numbers far more often than their share.
static i32 size(i32 limit) {
  u64 kind = draw() % 4;
  i32 any = 1 + (i32)(draw() % (kind == 0 && limit > 8 ? 8 : limit));
  return kind == 1 ? 1 << (31 - __builtin_clz(any)) : any;
}

static u8 *buffer(size_t bytes) {
  u8 *start = malloc(bytes);
  for (size_t i = 0; i < bytes; i++) start[i] = (u8)draw();
  buffers[buffer_count].bytes = start;
  buffers[buffer_count++].size = bytes;
  return start;
}

static i32 *integers(size_t count) { return (i32 *)buffer(count * sizeof(i32)); }

static void flush_buffers(void) {
  for (; buffer_count > 0; buffer_count--) {
    fwrite(buffers[buffer_count - 1].bytes, 1, buffers[buffer_count - 1].size, stdout);
    free(buffers[buffer_count - 1].bytes);
  }
}

static void ciphers(u64 low, u64 high) {
  i32 groups = size(3), bytes = size(1300), blocks = size(150);
  u8 *keys = buffer(256 * groups), *schedules = buffer(11 * 256 * groups), *in = buffer(16 * blocks);
  expandKeys(level, keys, 16 * groups, schedules);
  keystreams(level, schedules, 2, ~(u64)0 - low % 50, high, buffer(2 * bytes), bytes);
  u8 *row = buffer(bytes), *firsts = buffer(groups * bytes);
  pairStreams(level, schedules, groups, low, high, row, firsts, buffer(groups * bytes), bytes);
  foldStreams(level, schedules, groups, low, high, buffer(5 * groups * bytes), bytes);
  hash(level, low, high, ~high, ~low, low + high, in, buffer(16 * blocks), blocks);
  encryptBlocks(level, low, high, in, in, blocks);
}

static void rows(u64 low, u64 high) {
  i32 bytes = size(300), count = size(20);
  u8 *one = buffer(bytes), *all = buffer(bytes * count), *sums = buffer(bytes * count), *bits = buffer((count + 7) / 8);
  xorBytes(level, one, all, buffer(bytes), bytes);
  addProducts(level, one, all, sums, bytes, count);
  addSelected(level, bits, low % 2 ? one : all, low % 2 ? 0 : bytes, sums, bytes, count);
  i32 height = size(high % 2 ? 1400 : 300), width = size(high % 2 ? 300 : 1400);
  i32 from = (width + 7) / 8 + low % 3, to = (height + 7) / 8 + high % 3;
  u8 *in = buffer((height - 1) * from + (width + 7) / 8);
  transpose(level, in, from, height, width, buffer((width - 1) * to + (height + 7) / 8), to);
}

static void bit_wires(u64 low, u64 high) {
  i32 lanes = size(2100), bytes = (lanes + 63) / 64 * 8, count = 1 + low % 5, rows = 1 + high % 3;
  u8 *wires = buffer(8 * bytes), *dense = buffer(rows * ((count * lanes + 7) / 8));
  i32 *offsets = integers(3 * count);
  for (i32 i = 0; i < 3 * count; i++) offsets[i] = draw() % 8 * bytes;
  xorGates(level, wires, offsets, count, bytes);
  pack(level, wires, offsets, rows, count, lanes, dense);
  unpack(level, dense, buffer(8 * bytes), offsets, rows, count, lanes);
}

// XORs may read any of eight wires. ANDs read the first four and write the others, so they do not feed each other.
static void labels(u64 low, u64 high) {
  i32 lanes = size(low % 8 ? 40 : 700), *runs = integers(4), count = 0;
  for (int run = 0; run < 4; run++) count += runs[run] = size(high % 4 ? 9 : 90) - 1;
  i32 *gates = integers(3 * count), *gate = gates;
  for (int run = 0; run < 4; run++) {
    for (i32 i = 0; i < 3 * runs[run]; i++) *gate++ = (run % 2 ? draw() % 4 + (i % 3 == 2) * 4 : draw() % 8) * 16 * lanes;
  }
  u8 *delta = buffer(16), *tables = buffer(16 + 32 * (runs[1] + runs[3]) * lanes);
  halfGates(level, buffer(128 * lanes), gates, runs, 4, lanes, delta, tables);
  halfGates(level, buffer(128 * lanes), gates, runs, 4, lanes, NULL, tables);
}

static void trees(u64 low, u64 high) {
  i32 count = size(100), width = size(5), forest = size(3), depth = size(9);
  u8 *parents = buffer(16 * count * forest), *children = buffer(16 * count * width * forest);
  u8 *corrections = buffer(16 * width * forest), *sums = buffer(16 * width * forest);
  growLevel(level, low, high, forest, parents, 16 * count, count, width, (i32)(low % 3) - 1, corrections, children,
            16 * count * width, sums);
  u8 *ots = buffer(16 * depth), *delta = buffer(16), *message = buffer(16 * (depth - 1));
  halfTree(level, low, high, depth, ots, delta, message, buffer(16 << depth));
  halfTree(level, low, high, depth, ots, NULL, message, buffer(16 << depth));
}

static void sums(u64 low, u64 high) {
  i32 count = size(50), bytes = 16 * size(20), height = size(700), queries = size(40), stride = (height + 7) / 8;
  u8 *secret = buffer(16 * 256), *positions = buffer(20 * count), *factors = low % 2 ? buffer(160 * count) : NULL;
  for (i32 i = 1; i < 20 * count; i += 2) positions[i] = 0;
  addCodeword(level, secret, positions, factors, buffer(16 * count), count);
  u8 *table = buffer(bytes * height), *bits = buffer(high % 2 ? stride * queries : stride);
  scanRows(level, table, bytes, height, bits, high % 2 ? stride : 0, queries, buffer(bytes * queries));
}

int main(int count, char **arguments) {
  if (count < 2) return printf("%d\n", bestLevel()) < 0;
  level = atoi(arguments[1]);
  void (*const families[])(u64, u64) = {ciphers, rows, bit_wires, labels, trees, sums};
  for (int round = 0; round < ROUNDS; round++) {
    for (size_t family = 0; family < sizeof families / sizeof *families; family++) {
      u64 low = draw(), high = draw();
      families[family](low, high);
      flush_buffers();
    }
  }
  return fflush(stdout);
}
