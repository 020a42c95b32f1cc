/* Joins two tables on their keys, and gives the mean and the variance of the sums of the joined values. */
#include <stdint.h>

#ifndef ROWS
#define ROWS 50
#endif

typedef struct { struct { int32_t key, value; } row[ROWS]; } Table;
typedef struct { int32_t rows, mean, variance; } Statistics;

Statistics mpc_main(Table INPUT_A, Table INPUT_B) {
  int32_t rows = 0, sum = 0, spread = 0;
  for (int a = 0; a < ROWS; a++) {
    for (int b = 0; b < ROWS; b++) {
      if (INPUT_A.row[a].key == INPUT_B.row[b].key) {
        rows++;
        sum += INPUT_A.row[a].value + INPUT_B.row[b].value;
      }
    }
  }
  if (rows == 0) return (Statistics) {0};
  int32_t mean = sum / rows;
  for (int a = 0; a < ROWS; a++) {
    for (int b = 0; b < ROWS; b++) {
      int32_t joined = INPUT_A.row[a].key == INPUT_B.row[b].key;
      int32_t deviation = joined * (INPUT_A.row[a].value + INPUT_B.row[b].value - mean);
      spread += deviation * deviation;
    }
  }
  return (Statistics) {rows, mean, spread / rows};
}
