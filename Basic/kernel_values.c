// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Numbers and structs reach a kernel bit for bit.
#include <syclit.h>

typedef struct integers {
  uint64_t u64;
  int64_t i64;
  uint32_t u32;
  int32_t i32;
  uint16_t u16;
  int16_t i16;
  uint8_t u8, other_u8;
  int8_t i8, other_i8;
} integers;

typedef struct padded {
  int8_t first;
  int64_t wide;
  struct {
    int16_t middle;
    uint8_t byte;
  } inner[2];
  float real;
  uint8_t last;
} padded;

#ifdef SYCLIT_DEVICE
// The order leaves a gap before most parameters. Widening shows a lost sign.
SINGLE_TASK(scalars, int8_t i8, uint64_t u64, uint8_t u8, int16_t i16, GLOBAL integers *out,
            uint8_t other_u8, uint32_t u32, uint16_t u16, int64_t i64, int8_t other_i8, int32_t i32,
            GLOBAL int64_t *sum) {
  integers got = {u64, i64, u32, i32, u16, i16, u8, other_u8, i8, other_i8};
  *out = got;
  *sum = (int64_t)i8 + u8 + i16 + u16 + i32 + u32;
}

SINGLE_TASK(floats, float a, GLOBAL float *out, int8_t gap, float b) { out[0] = a, out[gap] = b; }
#if HAS_FP64
SINGLE_TASK(doubles, double a, GLOBAL double *out, int8_t gap, double b) {
  out[0] = a, out[gap] = b;
}
#endif

SINGLE_TASK(members, int8_t before, padded value, int8_t after, GLOBAL int64_t *out) {
  out[0] = before, out[1] = value.first, out[2] = value.wide, out[3] = value.inner[0].byte;
  out[4] = value.inner[1].middle, out[5] = (int64_t)value.real, out[6] = value.last, out[7] = after;
}
#else
#include <float.h>
#include <math.h>
#include <string.h>

static void expect_integers(t_queue queue, t_mem out, t_mem sum, integers in) {
  t_wait(t_launch(queue, "scalars", RANGE(1),
                  ARGS(in.i8, in.u64, in.u8, in.i16, out, in.other_u8, in.u32, in.u16, in.i64,
                       in.other_i8, in.i32, sum),
                  NOW));
  EXPECT_ARRAY(out, uint8_t, &in);
  EXPECT_EACH(sum, int64_t, (int64_t)in.i8 + in.u8 + in.i16 + in.u16 + in.i32 + in.u32);
}

CASE(integers_of_each_size, RULE(value_arguments), "Integers of each size keep every bit") {
  t_mem out = t_device_array(integers, 1), sum = t_device_array(int64_t, 1);
  t_queue queue = t_queue_new();
  for (unsigned seed = 0; seed < 16; ++seed) {
    ROW("pattern %u", seed);
    integers in;
    t_pattern(&in, sizeof in, seed, 0);
    expect_integers(queue, out, sum, in);
  }
}

CASE(changed_integers, RULE(value_arguments),
     "A value that differs from the last launch's in one byte, or is zero or all ones, arrives") {
  t_mem out = t_device_array(integers, 1), sum = t_device_array(int64_t, 1);
  t_queue queue = t_queue_new();
  integers in;
  memset(&in, 0, sizeof in);
  for (size_t step = 0; step < 2 * sizeof in; ++step) {
    t_row("step %zu", step);
    ((unsigned char *)&in)[step % sizeof in] ^= 0xff;
    expect_integers(queue, out, sum, in);
  }
}

// Zeros of both signs are neighbours, since they compare equal.
#define EXPECT_BITS(kernel, type, bits, largest, smallest)                                         \
  do {                                                                                             \
    const type in[] = {(type)1 / 3, 0.0F, -0.0F, 0.0F, largest, -smallest, -INFINITY, 1};          \
    t_mem out = t_device_array(type, 2);                                                           \
    t_queue queue = t_queue_new();                                                                 \
    for (size_t i = 0; i + 1 < T_COUNT(in); ++i) {                                                 \
      ROW("%a and %a", (double)in[i], (double)in[i + 1]);                                          \
      t_wait(t_launch(queue, kernel, RANGE(1), ARGS(in[i], out, (int8_t)1, in[i + 1]), NOW));      \
      EXPECT_ARRAY(out, bits, &in[i]);                                                             \
    }                                                                                              \
  } while (0)

CASE(float_values, RULE(value_arguments), "A float keeps every bit, and the sign of its zero") {
  EXPECT_BITS("floats", float, uint32_t, FLT_MAX, FLT_MIN);
}

CASE(double_values, RULE(value_arguments), "A double keeps every bit, and the sign of its zero",
     NEEDS(T_FP64)) {
  EXPECT_BITS("doubles", double, uint64_t, DBL_MAX, DBL_MIN);
}

CASE(padded_struct, RULE(value_arguments),
     "A struct with padding arrives as it was at submission, member by member") {
  const int64_t expected[] = {-3, -100, -0x123456789abcdef, 201, -30000, 65537, 250, 77};
  padded *value = T_SCRATCH(padded, 1);
  *value = (padded){-100, -0x123456789abcdef, {{1, 201}, {-30000, 2}}, 65537, 250};
  t_mem out = t_device_array(int64_t, T_COUNT(expected));
  t_queue queue = t_queue_new();
  t_kernel_load("members");
  t_gate gate = t_gate_closed();
  t_event launched = t_launch(queue, "members", RANGE(1),
                              ARGS((int8_t)-3, VALUE(*value), (int8_t)77, out), AFTER(gate.event));
  memset(value, 0, sizeof *value);
  t_gate_open(gate);
  t_wait(launched);
  EXPECT_ARRAY(out, int64_t, expected);
}
#endif
