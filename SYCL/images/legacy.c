// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// SYCL 1.2.1's images and samplers: that the runtime hands the driver their formats, pitches and
// modes, and moves their pixels.
#include "legacy.h"

#include <math.h>
#include <string.h>

#define TYPE(name, bytes, dims) {#name, bytes, dims},
static const struct {
  const char *name;
  size_t bytes;
  int dims;
} types[] = {CHANNEL_TYPES(TYPE)};
enum { FP32 = 5 };

// Its bytes lie between 4 and 63, so that no float or half among them is subnormal or a NaN.
static picture picture_new(int type, size_t padding, unsigned seed) {
  picture made = {type, .size = {5, types[type].dims > 1 ? 3 : 1, types[type].dims > 2 ? 2 : 1}};
  made.pitch[0] = (made.size[0] + padding) * 4 * types[type].bytes;
  made.pitch[1] = (made.size[1] + padding) * made.pitch[0];
  uint8_t *bytes = made.pixels = t_scratch(made.pitch[1] * made.size[2]);
  t_pattern(bytes, made.pitch[1] * made.size[2], seed, 0);
  for (size_t i = 0; i < made.pitch[1] * made.size[2]; ++i)
    bytes[i] = 4 + bytes[i] % 60;
  return made;
}

static void expect_pixels(picture actual, picture original, bool mirrored) {
  const size_t pixel = 4 * types[actual.type].bytes, *size = actual.size;
  for (size_t i = 0; i < size[0] * size[1] * size[2]; ++i) {
    size_t x = i % size[0], y = i / size[0] % size[1], z = i / size[0] / size[1];
    const char *is = (char *)actual.pixels + z * actual.pitch[1] + y * actual.pitch[0];
    const char *was = (char *)original.pixels + z * original.pitch[1] + y * original.pitch[0];
    if (!EXPECT_THAT(
            memcmp(is + x * pixel, was + (mirrored ? size[0] - 1 - x : x) * pixel, pixel) == 0,
            "pixel (%zu, %zu, %zu) differs", x, y, z))
      return;
  }
}

typedef enum layout { DENSE, PADDED_SOURCE, PADDED_TARGET } layout;

static void expect_mirrored(t_queue queue, t_queue second, int type, layout how) {
  static const char *const names[] = {"dense", "padded source", "padded target"};
  ROW_OR(return, "%s in %d dimensions, %s", types[type].name, types[type].dims, names[how]);
  const picture original = picture_new(type, how == PADDED_SOURCE, 1);
  picture from = picture_new(type, how == PADDED_SOURCE, 1);
  picture to = picture_new(type, how == PADDED_TARGET, 2);
  CALL(mirror_picture, queue, second, to, from);
  expect_pixels(to, original, true);
  expect_pixels(from, original, false);
}

CASE(formats, RULE(sycl_legacy_images),
     "Pixels of each type and pitch reach a kernel, and its own come back") {
  t_queue queue = t_queue_new();
  for (int type = 0; type < (int)T_COUNT(types); ++type)
    for (layout how = DENSE; how <= (types[type].dims > 1 ? PADDED_TARGET : DENSE); ++how)
      expect_mirrored(queue, NULL, type, how);
}

CASE(contexts, RULE(sycl_legacy_images), "An image's pixels follow it to another context") {
  t_queue here = t_queue_new();
  t_context_new();
  t_queue there = t_queue_new();
  for (int type = 0; type < (int)T_COUNT(types); ++type)
    if (t_thorough() || type == FP32)
      expect_mirrored(here, there, type, DENSE);
}

// -1 for the border.
static int texel_at(addressing edges, int i, int size) {
  int turn = (i % (2 * size) + 2 * size) % (2 * size);
  if (edges == REPEAT || edges == MIRRORED_REPEAT)
    return turn < size ? turn : edges == REPEAT ? turn - size : 2 * size - 1 - turn;
  return i >= 0 && i < size ? i : edges == CLAMP ? -1 : i < 0 ? 0 : size - 1;
}

static double sample_at(sampling how, double x, double y) {
  const double shift = how.linear ? 0.5 : 0, left = floor(x - shift), top = floor(y - shift);
  const double across = how.linear ? x - shift - left : 0, down = how.linear ? y - shift - top : 0;
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    int column = texel_at(how.edges, (int)left + corner % 2, 4),
        row = texel_at(how.edges, (int)top + corner / 2, 2);
    if (column >= 0 && row >= 0)
      sum += (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down) *
             (1 + column + 4 * row);
  }
  return sum;
}

CASE(samplers, RULE(sycl_legacy_images), "A sampler's three modes reach the kernel") {
  enum { PLACES = 12 };
  float *pixels = T_SCRATCH(float, 8 * 4), places[PLACES][2], samples[PLACES];
  for (int i = 0; i < 8; ++i)
    pixels[4 * i] = 1 + i;
  t_queue queue = t_queue_new();
  for (int mode = 0; mode < 16; ++mode) {
    sampling how = {mode / 4, mode & 1, mode & 2};
    if (how.edges >= REPEAT && !how.normalized)
      continue;
    ROW("%s, %s, %s",
        (const char *[]){"clamp_to_edge", "clamp", "repeat", "mirrored_repeat"}[how.edges],
        how.normalized ? "normalized" : "unnormalized", how.linear ? "linear" : "nearest");
    const float width = how.normalized ? 4 : 1, height = how.normalized ? 2 : 1;
    for (int i = 0; i < PLACES; ++i) {
      places[i][0] = (i - 3.75F) / width;
      places[i][1] = (i * 3 % 4 - 0.75F) / height;
    }
    CALL(sample_picture, queue, (picture){FP32, {4, 2, 1}, {64}, pixels}, how,
         (const float(*)[2])places, samples, PLACES);
    for (int i = 0; i < PLACES; ++i)
      EXPECT_NEAR(samples[i], sample_at(how, places[i][0] * width, places[i][1] * height), 0.05);
  }
}
