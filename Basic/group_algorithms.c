// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions and scans over a work-group and over a sub-group.
#include <syclit.h>

// Each type, the bounds of its values here, and its identities for minimum and maximum.
#define WIDE_TYPES(X)                                                                              \
  X(int32_t, -1000000, 1000000, INT32_MAX, INT32_MIN)                                              \
  X(uint64_t, 1, 1LL << 56, UINT64_MAX, 0)                                                         \
  X(float, -1000, 1000, INFINITY, -INFINITY)
#define NARROW_TYPES(X) X(int16_t, -400, 400, INT16_MAX, INT16_MIN) X(uint8_t, 1, 3, UINT8_MAX, 0)

// An item's team is its group or sub-group, and its rank is its place there.
typedef struct place {
  uint32_t team, rank;
} place;

#ifdef SYCLIT_DEVICE
#define COMBINE_WITH(scope, op)                                                                    \
  *out++ = scope##_reduce(op, x);                                                                  \
  *out++ = scope##_scan_inclusive(op, x);                                                          \
  *out++ = scope##_scan_exclusive(op, x);
#define ALGORITHMS(scope, type, team, rank)                                                        \
  ND_KERNEL(2, scope##_##type, GLOBAL type *out, GLOBAL place *places, GLOBAL const int64_t *in) { \
    type x = (type)in[global_linear_id()];                                                         \
    place mine = {(uint32_t)(team), (uint32_t)(rank)};                                             \
    places[global_linear_id()] = mine;                                                             \
    out += 9 * global_linear_id();                                                                 \
    COMBINE_WITH(scope, plus) COMBINE_WITH(scope, minimum) COMBINE_WITH(scope, maximum)            \
  }
#define OVER_GROUP(type, ...) ALGORITHMS(group, type, group_linear_id(), local_linear_id())
#define OVER_SUB_GROUP(type, ...)                                                                  \
  ALGORITHMS(sub_group, type, group_linear_id() + 2 * sub_group_id(), sub_group_local_id())
#if HAS_GROUP_ALGORITHMS
WIDE_TYPES(OVER_GROUP)
#endif
#if HAS_SUB_GROUPS
WIDE_TYPES(OVER_SUB_GROUP)
#endif
#ifdef SYCL_LANGUAGE_VERSION
NARROW_TYPES(OVER_GROUP)
NARROW_TYPES(OVER_SUB_GROUP)
#endif
#else
#include <math.h>

enum { ROWS = 2, COLUMNS = 35, ITEMS = 2 * ROWS * COLUMNS, RESULTS = 9 * ITEMS };

// Launches two groups. Gives, for each item and operator, its reduction and its two scans.
static long double *launch(const char *kernel, t_mem out, int64_t low, int64_t high,
                           const long double identities[3]) {
  t_row("%s", kernel);
  int64_t in[ITEMS];
  t_pattern(in, sizeof in, 1, 0);
  for (size_t i = 0; i < ITEMS; ++i)
    in[i] = low + (int64_t)((uint64_t)in[i] % (uint64_t)(high - low + 1));
  t_mem placed = t_device_array(place, ITEMS);
  t_wait(t_launch(t_queue_new(), kernel, ND_RANGE(RANGE(2UL * ROWS, COLUMNS), RANGE(ROWS, COLUMNS)),
                  ARGS(out, placed, t_upload(in, sizeof in)), NOW));
  const place *places = t_download(placed);
  long double *results = T_SCRATCH(long double, RESULTS);
  for (size_t slot = 0; slot < RESULTS; ++slot) {
    const place mine = places[slot / 9];
    const uint32_t op = slot / 3 % 3, ends[] = {UINT32_MAX, mine.rank + 1, mine.rank};
    long double so_far = identities[op];
    for (size_t i = 0; i < ITEMS; ++i)
      if (places[i].team == mine.team && places[i].rank < ends[slot % 3])
        so_far = op == 0 ? so_far + in[i] : (op == 1) == (in[i] < so_far) ? in[i] : so_far;
    results[slot] = so_far;
  }
  return results;
}

#define EXPECT_RESULTS(type, low, high, largest, least)                                            \
  {                                                                                                \
    t_mem out = t_guarded(t_device_kind(), sizeof(type) * RESULTS);                                \
    const long double *exact = launch(sub_groups ? "sub_group_" #type : "group_" #type, out, low,  \
                                      high, (long double[]){0, largest, least});                   \
    type expected[RESULTS];                                                                        \
    for (size_t i = 0; i < RESULTS; ++i)                                                           \
      expected[i] = (type)exact[i];                                                                \
    EXPECT_ARRAY(out, type, expected);                                                             \
  }

static void expect_wide(bool sub_groups) { WIDE_TYPES(EXPECT_RESULTS) }

// https://github.com/intel/llvm/issues/10270
// Only SYCL has these algorithms for narrow types.
static void expect_narrow(bool sub_groups) { NARROW_TYPES(EXPECT_RESULTS); }

CASE(over_group, RULE(group_algorithms), "Reductions and scans cover a group in linear order",
     NEEDS(T_GROUP_ALGORITHMS)) {
  expect_wide(false);
}

CASE(over_sub_group, RULE(sub_group_algorithms),
     "Reductions and scans cover a sub-group, full or not, and no more", NEEDS(T_SUB_GROUPS)) {
  expect_wide(true);
}

CASE(narrow_over_group, RULE(group_algorithms), "A group's scan starts at a narrow type's identity",
     NEEDS(T_SYCL)) {
  expect_narrow(false);
}

CASE(narrow_over_sub_group, RULE(sub_group_algorithms),
     "A sub-group's scan starts at a narrow type's identity", NEEDS(T_SYCL)) {
  expect_narrow(true);
}
#endif
