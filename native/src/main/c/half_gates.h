// Half-gates (Zahur, Rosulek, Evans, "Two Halves Make a Whole", figure 2) with free XOR. A vector holds independent ANDs,
// of any gates and lanes. AND number j hashes under tweaks 2j and 2j + 1, and has block j of each half of the tables.

enum { ANDS_PER_KEY = 4096, QUEUE = 64 };

struct stretch {
  vec keys[ROUND_KEYS], delta, inner[4 * QUEUE];
  // The wires of the waiting ANDs: of each whole vector if the lanes divide into vectors, and of each block if not.
  u8 *a[QUEUE + BLOCKS], *b[QUEUE + BLOCKS], *results[QUEUE + BLOCKS];
  u8 *garbler_halves, *evaluator_halves;
  u64 key_low, key_high, done;
};

INLINE vec fetch(u8 *const *wires, int vector, int wide) {
  return wide ? load(wires[vector]) : load_each(wires + vector * BLOCKS);
}

// The hash's first AES for n vectors of ANDs, from the given one of the queue on. The whole queue has it before any has
// the second, so that no batch waits for the one before it.
INLINE void start_vectors(struct stretch *s, int first, int n, int wide, int garbling) {
  int each = garbling ? 4 : 2;
  vec x[IN_FLIGHT];
  UNROLL for (int i = 0; i < n; i++) {
    x[each * i] = fetch(s->a, first + i, wide);
    x[each * i + 1] = fetch(s->b, first + i, wide);
    if (garbling) x[4 * i + 2] = x[4 * i] ^ s->delta, x[4 * i + 3] = x[4 * i + 1] ^ s->delta;
  }
  encrypt(s->keys, x, each * n);
  UNROLL for (int i = 0; i < each * n; i++) s->inner[each * first + i] = x[i];
}

// The rest of those ANDs.
INLINE void and_vectors(struct stretch *s, int first, int n, u8 *garbler_halves, u8 *evaluator_halves, int wide,
                        int garbling) {
  int each = garbling ? 4 : 2;
  vec x[IN_FLIGHT], *inner = s->inner + each * first;
  vec tweaks = advance(block_numbers(2), 2 * (s->done + first * BLOCKS));
  UNROLL for (int i = 0; i < each * n; i++) x[i] = inner[i] ^ advance(tweaks, i / each * 2 * BLOCKS + i % 2);
  encrypt(s->keys, x, each * n);
  UNROLL for (int i = 0; i < each * n; i++) x[i] ^= inner[i];
  UNROLL for (int i = 0; i < n; i++) {
    vec *h = x + each * i, a = fetch(s->a, first + i, wide), garbler, evaluator;
    vec colour_b = low_bit_masks(fetch(s->b, first + i, wide));
    if (garbling) {
      garbler = h[0] ^ h[2] ^ (colour_b & s->delta);
      evaluator = h[1] ^ h[3];
      store(garbler_halves + i * VEC_BYTES, garbler);
      store(evaluator_halves + i * VEC_BYTES, evaluator ^ a);
    } else {
      garbler = load(garbler_halves + i * VEC_BYTES);
      evaluator = load(evaluator_halves + i * VEC_BYTES) ^ a;
    }
    vec result = h[0] ^ (low_bit_masks(a) & garbler) ^ h[1] ^ (colour_b & evaluator);
    wide ? store(s->results[first + i], result) : store_each(s->results + (first + i) * BLOCKS, result);
  }
}

INLINE void empty_queue(struct stretch *s, int ands, int wide, int garbling) {
  if (s->done % ANDS_PER_KEY == 0) set_key(s->key_low + s->done / ANDS_PER_KEY, s->key_high, s->keys);
  u8 *garbler = s->garbler_halves + 16 * s->done, *evaluator = s->evaluator_halves + 16 * s->done;
  int at = 0, n = IN_FLIGHT / (garbling ? 4 : 2), rest = ands % BLOCKS;
  for (; at + n <= ands / BLOCKS; at += n) start_vectors(s, at, n, wide, garbling);
  for (; at < ands / BLOCKS; at++) start_vectors(s, at, 1, wide, garbling);
  for (at = 0; at + n <= ands / BLOCKS; at += n) {
    and_vectors(s, at, n, garbler + at * VEC_BYTES, evaluator + at * VEC_BYTES, wide, garbling);
  }
  for (; at < ands / BLOCKS; at++) {
    and_vectors(s, at, 1, garbler + at * VEC_BYTES, evaluator + at * VEC_BYTES, wide, garbling);
  }
  if (!wide && rest) {
    // The last vector is filled up with ANDs whose results and tables are dropped.
    u8 spare[16] = {0}, halves[2][VEC_BYTES], *tables[] = {garbler + at * VEC_BYTES, evaluator + at * VEC_BYTES};
    UNROLL for (int i = 0; i < BLOCKS; i++) s->a[ands + i] = s->b[ands + i] = s->results[ands + i] = spare;
    for (int half = 0; half < 2 * !garbling; half++) {
      u8 *from[BLOCKS];
      UNROLL for (int i = 0; i < BLOCKS; i++) from[i] = i < rest ? tables[half] + 16 * i : spare;
      store(halves[half], load_each(from));
    }
    start_vectors(s, at, 1, wide, garbling);
    and_vectors(s, at, 1, halves[0], halves[1], wide, garbling);
    for (int half = 0; half < 2 * garbling; half++) {
      u8 *to[BLOCKS];
      UNROLL for (int i = 0; i < BLOCKS; i++) to[i] = i < rest ? tables[half] + 16 * i : spare;
      store_each(to, load(halves[half]));
    }
  }
  s->done += ands;
}

INLINE void and_run(struct stretch *s, u8 *wires, const i32 *gates, i32 gate_count, size_t bytes, int wide,
                    int garbling) {
  int unit = wide ? BLOCKS : 1;
  for (size_t at = 0; gate_count > 0;) {
    int count = 0, under_this_key = (ANDS_PER_KEY - s->done % ANDS_PER_KEY) / unit;
    for (int room = under_this_key < QUEUE ? under_this_key : QUEUE; count < room && gate_count > 0; count++) {
      s->a[count] = wires + gates[0] + at;
      s->b[count] = wires + gates[1] + at;
      s->results[count] = wires + gates[2] + at;
      at += 16 * unit;
      if (at == bytes) at = 0, gates += 3, gate_count--;
    }
    empty_queue(s, count * unit, wide, garbling);
  }
}

// Garbles if there is a delta and evaluates if not. The tables start with the first hash key.
static void halfGates(u8 *wires, const i32 *gates, const i32 *runs, i32 run_count, i32 lanes, const u8 *delta,
                      u8 *tables) {
  size_t bytes = 16 * (size_t)lanes;
  struct stretch s = {.key_low = load64(tables), .key_high = load64(tables + 8), .garbler_halves = tables + 16};
  s.evaluator_halves = s.garbler_halves;
  for (i32 run = 1; run < run_count; run += 2) s.evaluator_halves += runs[run] * bytes;
  if (delta) s.delta = spread(load_block(delta));
  for (i32 run = 0; run < run_count; gates += 3 * (size_t)runs[run++]) {
    if (run % 2 == 0) {
      xorGates(wires, gates, runs[run], 16 * lanes);
    } else if (lanes % BLOCKS == 0) {
      delta ? and_run(&s, wires, gates, runs[run], bytes, 1, 1) : and_run(&s, wires, gates, runs[run], bytes, 1, 0);
    } else {
      delta ? and_run(&s, wires, gates, runs[run], bytes, 0, 1) : and_run(&s, wires, gates, runs[run], bytes, 0, 0);
    }
  }
}
