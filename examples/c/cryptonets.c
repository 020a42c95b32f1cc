/* A's CryptoNets model (Gilad-Bachrach et al., 2016) scores B's digit, which is padded to 29 by 29 pixels. */
#include "layers.h"

#define SIDE 29
#define MAPS 5
#define FEATURES (MAPS * 13 * 13)
#define HIDDEN 100
#define DIGITS 10

typedef struct {
  int32_t filter[MAPS * WINDOW * WINDOW], filter_bias[MAPS];
  int32_t hidden[HIDDEN * FEATURES], hidden_bias[HIDDEN];
  int32_t last[DIGITS * HIDDEN], last_bias[DIGITS];
} Model;
typedef struct { int32_t pixel[SIDE * SIDE]; } Image;
typedef struct { int32_t score[DIGITS]; } Scores;

Scores mpc_main(Model INPUT_A, Image INPUT_B) {
  int32_t features[FEATURES], hidden[HIDDEN];
  Scores scores;
  convolve(INPUT_B.pixel, 1, SIDE, 2, INPUT_A.filter, INPUT_A.filter_bias, MAPS, features);
  square(features, FEATURES);
  connect(features, FEATURES, INPUT_A.hidden, INPUT_A.hidden_bias, HIDDEN, hidden);
  square(hidden, HIDDEN);
  connect(hidden, HIDDEN, INPUT_A.last, INPUT_A.last_bias, DIGITS, scores.score);
  return scores;
}
