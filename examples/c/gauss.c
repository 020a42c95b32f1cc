/* Solves A's matrix for B's right-hand side, by Gaussian elimination with partial pivoting. */
#include "fixed.h"

#ifndef N
#define N 10
#endif

typedef struct { fixed row[N][N]; } Matrix;
typedef struct { fixed entry[N]; } Vector;

static void swap(fixed *a, fixed *b) {
  fixed kept = *a;
  *a = *b;
  *b = kept;
}

static void pivot(fixed m[N][N], fixed *rhs, int column) {
  for (int r = column + 1; r < N; r++) {
    if (fixed_abs(m[r][column]) > fixed_abs(m[column][column])) {
      for (int c = column; c < N; c++) swap(&m[r][c], &m[column][c]);
      swap(&rhs[r], &rhs[column]);
    }
  }
}

static void eliminate(fixed m[N][N], fixed *rhs, int column) {
  for (int r = column + 1; r < N; r++) {
    fixed factor = fixed_divide(m[r][column], m[column][column]);
    for (int c = column + 1; c < N; c++) m[r][c] -= fixed_multiply(factor, m[column][c]);
    rhs[r] -= fixed_multiply(factor, rhs[column]);
  }
}

Vector mpc_main(Matrix INPUT_A, Vector INPUT_B) {
  for (int column = 0; column < N - 1; column++) {
    pivot(INPUT_A.row, INPUT_B.entry, column);
    eliminate(INPUT_A.row, INPUT_B.entry, column);
  }
  Vector x;
  for (int r = N - 1; r >= 0; r--) {
    fixed rest = INPUT_B.entry[r];
    for (int c = r + 1; c < N; c++) rest -= fixed_multiply(INPUT_A.row[r][c], x.entry[c]);
    x.entry[r] = fixed_divide(rest, INPUT_A.row[r][r]);
  }
  return x;
}
