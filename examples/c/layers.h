/* Layers of a neural network on integers. An image is its channels one after the other, each row by row. */
#ifndef LAYERS_H
#define LAYERS_H
#include <stdint.h>

#define WINDOW 5

/* Slides each filter over an image of `side` by `side`, in steps of `stride`. */
static void convolve(const int32_t *image, int channels, int side, int stride, const int32_t *weight,
                     const int32_t *bias, int filters, int32_t *out) {
  for (int f = 0; f < filters; f++) {
    for (int top = 0; top + WINDOW <= side; top += stride) {
      for (int left = 0; left + WINDOW <= side; left += stride) {
        const int32_t *w = weight + f * channels * WINDOW * WINDOW;
        int32_t sum = bias[f];
        for (int c = 0; c < channels; c++) {
          for (int y = top; y < top + WINDOW; y++) {
            for (int x = left; x < left + WINDOW; x++) sum += *w++ * image[(c * side + y) * side + x];
          }
        }
        *out++ = sum;
      }
    }
  }
}

static void connect(const int32_t *in, int inputs, const int32_t *weight, const int32_t *bias, int outputs,
                    int32_t *out) {
  for (int o = 0; o < outputs; o++) {
    out[o] = bias[o];
    for (int i = 0; i < inputs; i++) out[o] += weight[o * inputs + i] * in[i];
  }
}

static void square(int32_t *x, int count) {
  for (int i = 0; i < count; i++) x[i] *= x[i];
}

static int32_t max(int32_t a, int32_t b) { return a > b ? a : b; }

/* Drops the 8 fraction bits that a product has gained, and what is negative. */
static void rectify(int32_t *x, int count) {
  for (int i = 0; i < count; i++) x[i] = max(x[i] >> 8, 0);
}

/* Keeps the greatest of each two by two. */
static void pool(const int32_t *image, int channels, int side, int32_t *out) {
  for (int y = 0; y < channels * side; y += 2) {
    for (int x = 0; x < side; x += 2) {
      const int32_t *at = image + y * side + x;
      *out++ = max(max(at[0], at[1]), max(at[side], at[side + 1]));
    }
  }
}
#endif
