/* The mean and the variance of one column, over the rows of both parties. */
#include <stdint.h>

#ifndef ROWS
#define ROWS 500
#endif

typedef struct { struct { int32_t key, value; } row[ROWS]; } Table;
typedef struct { int32_t mean, variance; } Statistics;

static int32_t total(const Table *table) {
  int32_t sum = 0;
  for (int r = 0; r < ROWS; r++) sum += table->row[r].value;
  return sum;
}

static int32_t squared_deviations(const Table *table, int32_t mean) {
  int32_t sum = 0;
  for (int r = 0; r < ROWS; r++) {
    int32_t deviation = table->row[r].value - mean;
    sum += deviation * deviation;
  }
  return sum;
}

Statistics mpc_main(Table INPUT_A, Table INPUT_B) {
  int32_t mean = (total(&INPUT_A) + total(&INPUT_B)) / (2 * ROWS);
  int32_t spread = squared_deviations(&INPUT_A, mean) + squared_deviations(&INPUT_B, mean);
  return (Statistics) {mean, spread / (2 * ROWS)};
}
