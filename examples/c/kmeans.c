/* Lloyd's algorithm on the points of both parties. The first points are the first centres. */
#include <stdint.h>
#include <string.h>

#ifndef POINTS
#define POINTS 500
#endif
#define CLUSTERS 4
#define ITERATIONS 8

typedef struct { int32_t x, y; } Point;
typedef struct { Point point[POINTS / 2]; } Half;
typedef struct { Point centre[CLUSTERS]; } Centres;

static int32_t squared_distance(Point p, Point q) {
  int32_t dx = p.x - q.x, dy = p.y - q.y;
  return dx * dx + dy * dy;
}

static int nearest(Point p, const Point *centre) {
  int best = 0;
  int32_t least = squared_distance(p, centre[0]);
  for (int c = 1; c < CLUSTERS; c++) {
    int32_t distance = squared_distance(p, centre[c]);
    if (distance < least) {
      least = distance;
      best = c;
    }
  }
  return best;
}

static void improve(const Point *point, Point *centre) {
  Point sum[CLUSTERS] = {0};
  uint16_t members[CLUSTERS] = {0};
  for (int i = 0; i < POINTS; i++) {
    int c = nearest(point[i], centre);
    for (int k = 0; k < CLUSTERS; k++) {
      if (c == k) {
        sum[k].x += point[i].x;
        sum[k].y += point[i].y;
        members[k]++;
      }
    }
  }
  for (int c = 0; c < CLUSTERS; c++) {
    if (members[c] != 0) centre[c] = (Point) {sum[c].x / members[c], sum[c].y / members[c]};
  }
}

Centres mpc_main(Half INPUT_A, Half INPUT_B) {
  Point point[POINTS];
  memcpy(point, &INPUT_A, sizeof INPUT_A);
  memcpy(point + POINTS / 2, &INPUT_B, sizeof INPUT_B);
  Centres result;
  memcpy(&result, point, sizeof result);
  for (int i = 0; i < ITERATIONS; i++) improve(point, result.centre);
  return result;
}
