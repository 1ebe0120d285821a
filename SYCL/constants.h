// Values for the specialization constants of the bridge's kernel.
#ifndef SYCL_CONSTANTS_H
#define SYCL_CONSTANTS_H

#include <syclit/sycl.h>

#define DEFAULT_OF(type, name, ...) .name = __VA_ARGS__,
static const t_constants defaults = {T_CONSTANTS(DEFAULT_OF)};
static const t_constants others = {
    false, -9, {-1, INT64_MIN + 2, {-3, 400, -500}}, -2.25F, UINT64_MAX - 1};

#define CHOSEN(type, name, ...) .name = true,
static inline t_setting all_set_to(t_constants values) {
  return (t_setting){{T_CONSTANTS(CHOSEN)}, values};
}

// Field by field, since padding holds anything.
static inline void expect_constants(t_constants actual, t_constants expected) {
  EXPECT_EQ(actual.flag, expected.flag);
  EXPECT_EQ(actual.number, expected.number);
  EXPECT_EQ(actual.padded.tag, expected.padded.tag);
  EXPECT_EQ(actual.padded.wide, expected.padded.wide);
  EXPECT_ARRAY(t_plain(actual.padded.taps, sizeof actual.padded.taps), int16_t,
               expected.padded.taps);
  EXPECT_EQ(actual.ratio, expected.ratio);
  EXPECT_EQ(actual.wide, expected.wide);
}

static inline t_mem constants_new(void) { return t_array(T_DEVICE, t_constants, 1); }

static inline t_constants seen_by_kernel(t_constants_launch launch) {
  t_mem seen = constants_new();
  t_wait(t_launch_constants(t_queue_new(), launch, seen, NOW));
  return t_element(seen, t_constants, 0);
}

#endif
