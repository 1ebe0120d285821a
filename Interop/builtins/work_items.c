// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Work-item functions in each dimension, those that a launch does not have included.
#include "source.h"

static const char *const functions[] = {
    "get_global_size", "get_local_size", "get_num_groups", "get_global_offset",
    "get_global_id",   "get_local_id",   "get_group_id",   "get_enqueued_local_size"};
static const unsigned dimensions[] = {0, 1, 2, 3, 4, 1000, UINT32_MAX};
static const char *const ways[] = {"a constant", "a variable", "a helper's argument"};
enum {
  FUNCTIONS = T_COUNT(functions),
  DIMENSIONS = T_COUNT(dimensions),
  ANSWERS = FUNCTIONS * DIMENSIONS + 3
};

typedef struct grid {
  cl_uint dims;
  size_t offset[3], global[3], local[3];
} grid;

// Each item stores its answers at its place in the launch, and then three that have no dimension.
static cl_kernel asking_kernel(int way, const char *language) {
  source text = new_source();
  size_t count = FUNCTIONS - !*language;
  for (size_t f = 0; f < count; ++f)
    append(&text, "__attribute__((noinline)) size_t ask%zu(uint d) { return %s(d); }\n", f,
           functions[f]);
  append(
      &text,
      "#define PLACE(d) (get_global_id(d) - get_global_offset(d))\n"
      "kernel void ask(global ulong *out, global uint *d) {\n"
      "out += %d * (PLACE(0) + get_global_size(0) * (PLACE(1) + get_global_size(1) * PLACE(2)));\n",
      ANSWERS);
  for (size_t f = 0; f < count; ++f)
    for (size_t d = 0; d < DIMENSIONS; ++d) {
      append(&text, "out[%zu] = ", f * DIMENSIONS + d);
      if (way == 0)
        append(&text, "%s(%uU);\n", functions[f], dimensions[d]);
      else if (way == 1)
        append(&text, "%s(d[%zu]);\n", functions[f], d);
      else
        append(&text, "ask%zu(d[%zu]);\n", f, d);
    }
  append(&text, "out += %d; out[0] = get_work_dim(); %s }\n", ANSWERS - 3,
         *language ? "out[1] = get_global_linear_id(); out[2] = get_local_linear_id();" : "");
  return kernel_of(program_of(text.text, language), "ask");
}

// The last group along a dimension is short if the size does not divide.
static size_t answer_of(const grid *in, size_t item, size_t function, size_t d) {
  if (d >= in->dims)
    return function < 3 || function == 7;
  for (size_t lower = 0; lower < d; ++lower)
    item /= in->global[lower];
  size_t size = in->global[d], local = in->local[d], at = item % size, group = at / local;
  return (size_t[]){size,
                    fmin(local, size - group * local),
                    (size + local - 1) / local,
                    in->offset[d],
                    in->offset[d] + at,
                    at % local,
                    group,
                    local}[function];
}

static void check_grid(cl_kernel kernel, const grid *in, bool is_newer, size_t first, size_t last) {
  size_t items = in->global[0] * in->global[1] * in->global[2];
  t_mem out = t_array(T_BUFFER, uint64_t, items * ANSWERS);
  t_write_pattern(out, 1);
  bind(kernel, 0, out);
  // Dimensions that the caller does not ask about are given as 0.
  unsigned asked[DIMENSIONS] = {0};
  memcpy(asked + first, dimensions + first, (last + 1 - first) * sizeof *asked);
  bind(kernel, 1, buffer_of(asked, sizeof asked));
  launch(in_order_queue(), kernel, in->dims, in->offset, in->global, in->local);
  const uint64_t(*seen)[ANSWERS] = t_download(out);
  for (size_t f = 0; f < (size_t)FUNCTIONS - !is_newer; ++f) {
    t_row("%s", functions[f]);
    bool holds = true;
    for (size_t d = first; d <= last; ++d)
      for (size_t item = 0; item < items && holds; ++item) {
        size_t actual = seen[item][f * DIMENSIONS + d],
               expected = answer_of(in, item, f, dimensions[d]);
        holds = EXPECT_THAT(actual == expected, "dimension %u, item %zu: expected %zu, actual %zu",
                            dimensions[d], item, expected, actual);
      }
  }
  t_row("dimensions and linear ids");
  bool holds = true;
  for (size_t item = 0; item < items && holds; ++item) {
    size_t in_group = 0;
    for (int d = 2; d >= 0; --d)
      in_group = in_group * answer_of(in, item, 1, d) + answer_of(in, item, 5, d);
    const uint64_t *rest = seen[item] + ANSWERS - 3;
    holds = EXPECT_EQ(rest[0], in->dims) &&
            (!is_newer || (EXPECT_EQ(rest[1], item) && EXPECT_EQ(rest[2], in_group)));
  }
}

// The groups of the first two are alike, so a driver compiles once for both.
static const grid grids[] = {{1, {5}, {6, 1, 1}, {3, 1, 1}},
                             {2, {5, 70}, {6, 2, 1}, {3, 1, 1}},
                             {3, {5, 70, 900}, {6, 4, 10}, {3, 2, 5}}};

static void check_ways(size_t first, size_t last) {
  for (int way = 0; way < 3; ++way) {
    ROW("%s", ways[way]);
    cl_kernel kernel = asking_kernel(way, newest_language());
    for (size_t i = 0; i < T_COUNT(grids); ++i)
      if (way == 0 || i == 2 || t_thorough())
        IN_ROW ("%u-D", grids[i].dims)
          check_grid(kernel, &grids[i], *newest_language(), first, last);
  }
}

CASE(first_three, RULE(opencl_work_items),
     "Ids and sizes are the launch's, and 0 and 1 in a dimension that it lacks") {
  check_ways(0, 2);
}

// https://github.com/pocl/pocl/issues/1865
CASE(past_the_third, RULE(opencl_work_items),
     "Past the third dimension, ids are 0 and sizes are 1") {
  check_ways(3, DIMENSIONS - 1);
}

CASE(uneven_groups, RULE(opencl_work_items),
     "The last group of a size that does not divide is short, and says so") {
  require_version(20);
  if (!*newest_language() ||
      (t_cl_device_version() >= 30 && !OF_DEVICE(cl_bool, NON_UNIFORM_WORK_GROUP_SUPPORT)))
    t_skip("the device has only uniform groups");
  check_grid(asking_kernel(0, newest_language()), &(grid){3, {5, 70, 900}, {7, 3, 4}, {3, 2, 5}},
             true, 0, 2);
}
