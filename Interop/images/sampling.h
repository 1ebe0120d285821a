// What a kernel's read of an image gives: OpenCL C 8.2 and 8.4, on the host.
#ifndef SYCLIT_IMAGES_SAMPLING_H
#define SYCLIT_IMAGES_SAMPLING_H

#include "images.h"

typedef struct sampling {
  cl_bool normalized;
  cl_addressing_mode mode;
  cl_filter_mode filter;
} sampling;

static inline const char *mode_name(sampling how) {
  static const char *const names[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT",
                                      "MIRRORED_REPEAT"};
  return names[how.mode - CL_ADDRESS_NONE];
}

// As a literal of OpenCL C.
static inline const char *sampling_text(sampling how) {
  static char text[128];
  snprintf(text, sizeof text, "CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s",
           how.normalized ? "TRUE" : "FALSE", mode_name(how),
           how.filter == CL_FILTER_LINEAR ? "LINEAR" : "NEAREST");
  return text;
}

// The two pixels that a coordinate blends along one axis, and the weight of the second.
typedef struct taps {
  real at[2], weight;
} taps;

static inline taps taps_at(sampling how, real s, real size) {
  if (how.mode == CL_ADDRESS_REPEAT)
    s -= floorl(s);
  if (how.mode == CL_ADDRESS_MIRRORED_REPEAT)
    s = fabsl(s - 2 * rintl(s / 2));
  bool blends = how.filter == CL_FILTER_LINEAR;
  real u = (how.normalized ? s * size : s) - (blends ? 0.5 : 0);
  taps made = {{floorl(u), floorl(u) + 1}, blends ? u - floorl(u) : 0};
  for (int i = 0; i < 2 && how.mode != CL_ADDRESS_CLAMP; ++i)
    made.at[i] = how.mode == CL_ADDRESS_REPEAT ? fmodl(made.at[i] + size, size)
                                               : fminl(fmaxl(made.at[i], 0), size - 1);
  return made;
}

static inline colour sampled(const image *from, sampling how, const float *point) {
  const shape *of = from->shape;
  taps axes[3] = {{{0}, 0}};
  for (int d = 0; d < of->dims; ++d)
    axes[d] = taps_at(how, point[d], of->size[d]);
  if (of->is_array)
    axes[of->dims].at[0] = fminl(fmaxl(rintl(point[of->dims]), 0), of->size[of->dims] - 1);
  colour total = {{0}};
  for (int corner = 0; corner < 8; ++corner) {
    real weight = 1;
    size_t at[3];
    bool is_inside = true;
    for (int d = 0; d < 3; ++d) {
      int side = corner >> d & 1;
      weight *= side ? axes[d].weight : 1 - axes[d].weight;
      is_inside &= axes[d].at[side] >= 0 && axes[d].at[side] < of->size[d];
      at[d] = is_inside ? axes[d].at[side] : 0;
    }
    if (weight == 0)
      continue;
    colour seen = colour_of(&from->format, is_inside ? pixel_at(from->model, at) : NULL);
    for (int i = 0; i < 4; ++i)
      total.at[i] += weight * seen.at[i];
  }
  return total;
}

// Coordinates along an axis. OpenCL promises exact addresses only without normalization and
// blending, so only then do they lie next to the borders between pixels. The others keep a quarter
// of a pixel away, or are whole numbers.
static inline float coordinate(sampling how, float size, uint64_t choice) {
  if (how.mode == CL_ADDRESS_NONE)
    return (0.75F + 0.5F * (choice % (2 * (int)size - 2))) / (how.normalized ? size : 1);
  const float edges[] = {
      0,    -0.0F,    -1e-6F, -1,   1, nextafterf(1, 0), size - 1, nextafterf(size, 0),
      size, size + 1, 1e6F,   -1e6F};
  if (choice % 4 == 0 && how.normalized)
    return (int)(choice / 4 % 4) - 1;
  if (choice % 2 == 0 && !how.normalized && how.filter == CL_FILTER_NEAREST)
    return edges[choice / 2 % T_COUNT(edges)];
  int reach = choice / 4 % 2 ? 1 : 2 * (int)size; // How far outside it may lie.
  return (0.25F + 0.5F * (choice / 8 % (2 * (int)size + 4 * reach)) - reach) /
         (how.normalized ? size : 1);
}

typedef struct points {
  size_t count;
  float (*at)[4];
} points;

static inline points points_for(const shape *of, sampling how) {
  points made = {of->dims == 1 ? 64 : 128, t_scratch(128 * sizeof *made.at)};
  uint64_t seed = 1;
  for (size_t i = 0; i < made.count; ++i) {
    for (int d = 0; d < of->dims; ++d)
      made.at[i][d] = coordinate(how, of->size[d], random_bits(&seed));
    made.at[i][of->dims] = of->is_array ? i % of->size[of->dims] : 0;
  }
  return made;
}

// `seen` holds a colour for each point. A blend may be off by 1/64 of the channels' range of 2.
static inline bool check_samples(const image *from, sampling how, points where, const void *seen) {
  real slack = how.filter == CL_FILTER_LINEAR ? 1.0 / 32 : 0;
  for (size_t i = 0; i < where.count; ++i) {
    const float *at = where.at[i];
    colour expected = sampled(from, how, at);
    for (int c = 0; c < 4; ++c) {
      real actual = load(from->format.seen, seen, 4 * i + c);
      if (!may_read_as(&from->format, c, expected.at[c], actual) &&
          !(fabsl(actual - expected.at[c]) <= slack))
        return t_check(false, "%c at (%.9g, %.9g, %.9g): expected %.10Lg, actual %.10Lg", "RGBA"[c],
                       at[0], at[1], at[2], expected.at[c], actual);
    }
  }
  return t_check(true, "%s", "");
}

#endif
