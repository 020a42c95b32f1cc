/* A's convolutional network, the one for MNIST in MiniONN (Liu et al., 2017), scores B's digit. */
#include "layers.h"

#define SIDE 28
#ifndef MAPS
#define MAPS 16
#endif
#define HIDDEN 100
#define DIGITS 10

typedef struct {
  int32_t first[MAPS * WINDOW * WINDOW], first_bias[MAPS];
  int32_t second[MAPS * MAPS * WINDOW * WINDOW], second_bias[MAPS];
  int32_t hidden[HIDDEN * MAPS * 4 * 4], hidden_bias[HIDDEN];
  int32_t last[DIGITS * HIDDEN], last_bias[DIGITS];
} Model;
typedef struct { int32_t pixel[SIDE * SIDE]; } Image;
typedef struct { int32_t score[DIGITS]; } Scores;

Scores mpc_main(Model INPUT_A, Image INPUT_B) {
  int32_t maps[MAPS * 24 * 24], pooled[MAPS * 12 * 12], hidden[HIDDEN];
  Scores scores;
  convolve(INPUT_B.pixel, 1, SIDE, 1, INPUT_A.first, INPUT_A.first_bias, MAPS, maps);
  rectify(maps, MAPS * 24 * 24);
  pool(maps, MAPS, 24, pooled);
  convolve(pooled, MAPS, 12, 1, INPUT_A.second, INPUT_A.second_bias, MAPS, maps);
  rectify(maps, MAPS * 8 * 8);
  pool(maps, MAPS, 8, pooled);
  connect(pooled, MAPS * 4 * 4, INPUT_A.hidden, INPUT_A.hidden_bias, HIDDEN, hidden);
  rectify(hidden, HIDDEN);
  connect(hidden, HIDDEN, INPUT_A.last, INPUT_A.last_bias, DIGITS, scores.score);
  return scores;
}
