/* The least squared distance between B's sample and the entries of A's database. */
#include <stdint.h>

#ifndef ENTRIES
#define ENTRIES 1000
#endif
#define FEATURES 4

typedef struct { int32_t entry[ENTRIES][FEATURES]; } Database;
typedef struct { int32_t feature[FEATURES]; } Sample;

static int32_t squared_distance(const int32_t *x, const int32_t *y) {
  int32_t total = 0;
  for (int f = 0; f < FEATURES; f++) {
    int32_t gap = x[f] - y[f];
    total += gap * gap;
  }
  return total;
}

int32_t mpc_main(Database INPUT_A, Sample INPUT_B) {
  int32_t least = 0;
  for (int e = 0; e < ENTRIES; e++) {
    int32_t distance = squared_distance(INPUT_A.entry[e], INPUT_B.feature);
    if (e == 0 || distance < least) least = distance;
  }
  return least;
}
