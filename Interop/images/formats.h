// Image formats on the host: what a pixel's bytes read as, and what a colour may be stored as.
#ifndef SYCLIT_IMAGES_FORMATS_H
#define SYCLIT_IMAGES_FORMATS_H

#include "../builtins/source.h"

// Channels in memory order. I is intensity, L luminance and D depth. "s" marks sRGB.
static const struct channel_order {
  cl_channel_order code;
  const char *channels;
} orders[] = {{CL_R, "R"},        {CL_A, "A"},         {CL_RG, "RG"},       {CL_RA, "RA"},
              {CL_RGBA, "RGBA"},  {CL_BGRA, "BGRA"},   {CL_ARGB, "ARGB"},   {CL_ABGR, "ABGR"},
              {CL_DEPTH, "D"},    {CL_INTENSITY, "I"}, {CL_LUMINANCE, "L"}, {CL_sRGBA, "sRGBA"},
              {CL_sBGRA, "sBGRA"}};

static const struct channel_type {
  const char *name;
  cl_channel_type code;
  number_type stored, seen; // In memory, and in a kernel.
} channel_types[] = {
#define CHANNEL(name, stored, seen)                                                                \
  { #name, CL_##name, stored, seen }
    CHANNEL(UNORM_INT8, UCHAR, FLOAT),     CHANNEL(UNORM_INT16, USHORT, FLOAT),
    CHANNEL(SNORM_INT8, CHAR, FLOAT),      CHANNEL(SNORM_INT16, SHORT, FLOAT),
    CHANNEL(SIGNED_INT8, CHAR, INT),       CHANNEL(SIGNED_INT16, SHORT, INT),
    CHANNEL(SIGNED_INT32, INT, INT),       CHANNEL(UNSIGNED_INT8, UCHAR, UINT),
    CHANNEL(UNSIGNED_INT16, USHORT, UINT), CHANNEL(UNSIGNED_INT32, UINT, UINT),
    CHANNEL(HALF_FLOAT, HALF, FLOAT),      CHANNEL(FLOAT, FLOAT, FLOAT)};
#undef CHANNEL

typedef struct format {
  cl_image_format code;
  char name[32];
  const char *channels; // Null for a format that is not modelled: packed or padded.
  number_type stored, seen;
  size_t size; // Of a pixel.
  bool is_srgb;
} format;

static inline format format_of(cl_channel_order order, cl_channel_type type) {
  format made = {.code = {order, type}};
  snprintf(made.name, sizeof made.name, "format 0x%x 0x%x", order, type);
  for (size_t i = 0; i < T_COUNT(orders); ++i)
    for (size_t j = 0; j < T_COUNT(channel_types); ++j)
      if (orders[i].code == order && channel_types[j].code == type) {
        made.is_srgb = orders[i].channels[0] == 's';
        made.channels = orders[i].channels + made.is_srgb;
        made.stored = channel_types[j].stored;
        made.seen = channel_types[j].seen;
        made.size = strlen(made.channels) * types[made.stored].size;
        snprintf(made.name, sizeof made.name, "%s %s", orders[i].channels, channel_types[j].name);
      }
  return made;
}

static inline bool is_normalized(const format *of) {
  return of->seen == FLOAT && !is_floating(of->stored);
}

// Which of red, green, blue and alpha a channel is written from.
static inline int component_of(char channel) {
  return channel == 'G' ? 1 : channel == 'B' ? 2 : channel == 'A' ? 3 : 0;
}

// Between sRGB and linear values. Alpha is always linear.
static inline real from_srgb(real c) {
  return c <= 0.04045 ? c / 12.92 : powl((c + 0.055) / 1.055, 2.4);
}
static inline real to_srgb(real c) {
  return c < 0.0031308 ? 12.92 * c : 1.055 * powl(c, 1 / 2.4) - 0.055;
}

typedef struct colour {
  real at[4];
} colour;

// A null pixel gives the border's colour: that of a pixel of zeros.
static inline colour colour_of(const format *of, const void *pixel) {
  colour seen = {{0, 0, 0, 1}};
  for (int i = 0; of->channels[i]; ++i) {
    char channel = of->channels[i];
    real value = pixel ? load(of->stored, pixel, i) : 0;
    int first = component_of(channel), copies = channel == 'I' ? 4 : channel == 'L' ? 3 : 1;
    while (copies--)
      seen.at[first + copies] = is_normalized(of) ? fmaxl(-1, value / highest(of->stored)) : value;
  }
  for (int i = 0; i < 3 && of->is_srgb; ++i)
    seen.at[i] = from_srgb(seen.at[i]);
  return seen;
}

// OpenCL C 8.3: normalized channels have 1.5 ulp of error, but none at 0 and at their ends.
static inline bool may_read_as(const format *of, int component, real expected, real actual) {
  if (of->is_srgb && component < 3)
    return 255 * fabsl(to_srgb(actual) - to_srgb(expected)) <= 0.5;
  bool is_exact = !is_normalized(of) || expected == 0 || fabsl(expected) == 1;
  return is_exact ? actual == expected : fabsl(actual - expected) <= 1.5 * ulp_at(FLOAT, expected);
}

static inline bool may_store_as(const format *of, real written, real stored) {
  number_type type = of->stored;
  if (of->seen != FLOAT)
    return stored == saturated(type, written);
  // The two lowest signed codes both mean -1.
  if (is_normalized(of))
    return fabsl(fmaxl(stored, -highest(type)) -
                 fmaxl(saturated(type, written * highest(type)), -highest(type))) <= 0.6;
  if (isnan(written))
    return isnan(stored);
  return stored == rounded(type, written, TO_EVEN) || stored == rounded(type, written, TO_ZERO) ||
         (stored == 0 && is_subnormal(type, written));
}

// Colours at the edges of each conversion. Every component runs through all the values.
enum { EDGE_COLOURS = 16 };
static inline colour edge_colour(const format *of, size_t index) {
  static const real floats[EDGE_COLOURS] = {0,    1,    -1,    0.5,   0.25,  0.7,  -0.7,   1.5,
                                            -1.5, 1e10, -1e10, 0.003, 0.999, 1e-6, 0.1234, -0.9876};
  static const real integers[EDGE_COLOURS] = {0,     1,         -1,        127,   128,   -128,
                                              -129,  255,       256,       32767, 32768, -32769,
                                              65536, INT32_MAX, INT32_MIN, 77};
  colour made;
  for (int i = 0; i < 4; ++i) {
    size_t k = (index + 5 * i) % EDGE_COLOURS;
    made.at[i] = of->seen == FLOAT ? rounded(FLOAT, floats[k], TO_EVEN)
                                   : wrapped(of->seen, (wide)integers[k]);
  }
  return made;
}

static inline void store_colour(const format *of, void *array, size_t index, colour given) {
  for (int i = 0; i < 4; ++i)
    store(of->seen, array, 4 * index + i, given.at[i]);
}

static inline bool check_stored(const format *of, colour written, const void *pixel) {
  for (int i = 0; of->channels[i]; ++i) {
    real value = written.at[component_of(of->channels[i])], stored = load(of->stored, pixel, i);
    if (!may_store_as(of, of->is_srgb && of->channels[i] != 'A' ? to_srgb(value) : value, stored))
      return t_check(false, "channel %c: %.10Lg is stored as %.10Lg", of->channels[i], value,
                     stored);
  }
  return t_check(true, "%s", "");
}

// Seeded pixels that any device keeps bit for bit: no NaN, and no subnormal number.
static inline void random_pixels(const format *of, void *pixels, size_t count, uint64_t seed) {
  for (size_t i = 0; i < count * strlen(of->channels); ++i) {
    uint64_t bits = random_bits(&seed);
    real value =
        is_floating(of->stored) ? ((int)(bits % 2049) - 1024) / 1024.0L : wrapped(of->stored, bits);
    store(of->stored, pixels, i, is_normalized(of) ? fmaxl(value, -highest(of->stored)) : value);
  }
}

#endif
