// The loops that each instruction set provides. Java checks every length before it calls, and documents the
// contracts in Kernel.java. No branch or address depends on the contents of a buffer, public
// lists of offsets and positions aside.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint64_t u64;
typedef int32_t i32;

// X(name, parameters, arguments)
#define TACIT_LOOPS(X) \
  X(expandKeys, (const u8 *keys, i32 count, u8 *schedules), (keys, count, schedules)) \
  X(keystreams, (const u8 *schedules, i32 count, u64 low, u64 high, u8 *out, i32 bytes), \
    (schedules, count, low, high, out, bytes)) \
  X(hash, (u64 key_low, u64 key_high, u64 tweak, u64 low, u64 high, const u8 *in, u8 *out, i32 blocks), \
    (key_low, key_high, tweak, low, high, in, out, blocks)) \
  X(transpose, (const u8 *in, i32 in_stride, i32 rows, i32 columns, u8 *out, i32 out_stride), \
    (in, in_stride, rows, columns, out, out_stride)) \
  X(xorBytes, (const u8 *a, const u8 *b, u8 *out, i32 bytes), (a, b, out, bytes)) \
  X(addProducts, (const u8 *row, const u8 *rows, u8 *sums, i32 bytes, i32 count), (row, rows, sums, bytes, count)) \
  X(addSelected, (const u8 *choices, const u8 *rows, i32 stride, u8 *sums, i32 bytes, i32 count), \
    (choices, rows, stride, sums, bytes, count)) \
  X(xorGates, (u8 *wires, const i32 *gates, i32 count, i32 bytes), (wires, gates, count, bytes)) \
  X(pack, (const u8 *wires, const i32 *offsets, i32 rows, i32 count, i32 lanes, u8 *out), \
    (wires, offsets, rows, count, lanes, out)) \
  X(unpack, (const u8 *in, u8 *wires, const i32 *offsets, i32 rows, i32 count, i32 lanes), \
    (in, wires, offsets, rows, count, lanes)) \
  X(halfGates, (u8 *wires, const i32 *gates, const i32 *runs, i32 run_count, i32 lanes, const u8 *delta, u8 *tables), \
    (wires, gates, runs, run_count, lanes, delta, tables)) \
  X(encryptBlocks, (u64 key_low, u64 key_high, const u8 *in, u8 *out, i32 blocks), (key_low, key_high, in, out, blocks)) \
  X(growLevel, (u64 key_low, u64 key_high, i32 trees, const u8 *parents, i32 parent_stride, i32 count, i32 width, \
                i32 sign, const u8 *corrections, u8 *children, i32 child_stride, u8 *sums), \
    (key_low, key_high, trees, parents, parent_stride, count, width, sign, corrections, children, child_stride, sums)) \
  X(halfTree, (u64 key_low, u64 key_high, i32 depth, const u8 *ots, const u8 *delta, u8 *message, u8 *leaves), \
    (key_low, key_high, depth, ots, delta, message, leaves)) \
  X(pairStreams, (const u8 *schedules, i32 pairs, u64 low, u64 high, const u8 *row, u8 *firsts, u8 *sums, i32 bytes), \
    (schedules, pairs, low, high, row, firsts, sums, bytes)) \
  X(foldStreams, (const u8 *schedules, i32 groups, u64 low, u64 high, u8 *sums, i32 bytes), \
    (schedules, groups, low, high, sums, bytes)) \
  X(addCodeword, (const u8 *secret, const u8 *positions, const u8 *factors, u8 *sums, i32 count), \
    (secret, positions, factors, sums, count)) \
  X(scanRows, (const u8 *rows, i32 bytes, i32 count, const u8 *bits, i32 stride, i32 queries, u8 *sums), \
    (rows, bytes, count, bits, stride, queries, sums))

#define MEMBER(name, parameters, arguments) void(*name) parameters;
struct loops {
  TACIT_LOOPS(MEMBER)
};

extern const struct loops tacit_aesni, tacit_vaes, tacit_avx512, tacit_armv8;
