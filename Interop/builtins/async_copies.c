// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Asynchronous copies between global and local memory.
#include "operation.h"
#include "source.h"

enum { SLOTS = 64, GROUPS = 2 };

// Each group gathers `count` elements in two copies that share an event, and scatters them again
// with another stride. Then it copies them out once more, and waits for both events at once.
static const char async_kernel[] =
    "kernel void %s(global %s *from, global %s *to, int count, int gather, int scatter) {\n"
    "  local %s staged[SLOTS];\n"
    "  from += SLOTS * get_group_id(1), to += 2 * SLOTS * get_group_id(1);\n"
    "  prefetch(from, count);\n"
    "  event_t in = async_work_group_copy(staged, from, count / 2, 0);\n"
    "  in = async_work_group_strided_copy(staged + count / 2, from + count / 2, count - count / 2, gather, in);\n"
    "  wait_group_events(1, &in);\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  event_t out[2];\n"
    "  out[0] = async_work_group_strided_copy(to, staged, count, scatter, 0);\n"
    "  out[1] = async_work_group_copy(to + SLOTS, staged, count, 0);\n"
    "  wait_group_events(2, out);\n}\n";

static void check_async_copy(cl_kernel kernel, size_t size, size_t used, int count, int gather,
                             int scatter) {
  t_mem from = t_alloc(T_BUFFER, GROUPS * SLOTS * size), to = t_alloc(T_BUFFER, 2 * from.size);
  t_write_pattern(from, 1), t_write_pattern(to, 2);
  const char *given = t_download(from);
  char *expected = t_download(to);
  bind(kernel, 0, from), bind(kernel, 1, to);
  SET(kernel, 2, cl_int, count), SET(kernel, 3, cl_int, gather), SET(kernel, 4, cl_int, scatter);
  launch(in_order_queue(), kernel, 2, NULL, (size_t[]){3, 2 * GROUPS}, (size_t[]){3, 2});
  for (int group = 0; group < GROUPS; ++group)
    for (int i = 0; i < count; ++i) {
      int source = group * SLOTS + (i < count / 2 ? i : count / 2 + (i - count / 2) * gather);
      memcpy(expected + size * (2 * group * SLOTS + i * scatter), given + size * source, used);
      memcpy(expected + size * ((2 * group + 1) * SLOTS + i), given + size * source, used);
    }
  // The fourth lane of a vector of three has no defined value.
  const char *seen = t_download(to);
  size_t slot = 0, slots = to.size / size;
  while (slot < slots && !memcmp(seen + slot * size, expected + slot * size, used))
    ++slot;
  EXPECT_THAT(slot == slots, "element %zu is the first that differs", slot);
}

CASE(copies, RULE(opencl_async_copies), "A group copies any count of any type, with any stride") {
  static const struct {
    number_type type;
    int width;
  } tried[] = {{SHORT, 3}, {CHAR, 1},  {UINT, 1},   {UCHAR, 2},
               {INT, 4},   {ULONG, 3}, {USHORT, 8}, {LONG, 16}};
  static const int shapes[][3] = {{0, 1, 1}, {1, 1, 1}, {SLOTS, 1, 1}, {13, 3, 2}, {5, 2, 7}};
  size_t count = t_thorough() ? T_COUNT(tried) : 2;
  source text = new_source();
  append(&text, "#define SLOTS %d\n", SLOTS);
  for (size_t i = 0; i < count; ++i) {
    const char *type = vector_name(tried[i].type, tried[i].width);
    char name[32];
    snprintf(name, sizeof name, "copy_%s", type);
    append(&text, async_kernel, name, type, type, type);
  }
  cl_program program = program_of(text.text, "");
  for (size_t i = 0; i < count; ++i)
    for (size_t k = 0; k < T_COUNT(shapes); ++k) {
      char name[32];
      snprintf(name, sizeof name, "copy_%s", vector_name(tried[i].type, tried[i].width));
      ROW("%s, %d elements, strides %d and %d", name, shapes[k][0], shapes[k][1], shapes[k][2]);
      size_t lane = types[tried[i].type].size, width = tried[i].width;
      check_async_copy(kernel_of(program, name), lane * (width + (width == 3)), lane * width,
                       shapes[k][0], shapes[k][1], shapes[k][2]);
    }
}
