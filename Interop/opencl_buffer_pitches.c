// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A pitch of zero stands for the tightest one, on each side by itself; invalid boxes are refused.
#include "opencl_memory.h"

enum { WIDTH = 7, HEIGHT = 5, DEPTH = 3, SIZE = 4000 };

static t_layout spelled_out(t_layout layout) {
  layout.row_pitch = layout.row_pitch ? layout.row_pitch : WIDTH;
  layout.slice_pitch = layout.slice_pitch ? layout.slice_pitch : HEIGHT * layout.row_pitch;
  return layout;
}

static void expect_defaults(t_memory_kind to_kind, t_memory_kind from_kind) {
  static const t_layout outs[] = {
      {0, 0, 2, 0, 0}, {2, 0, 1, 11, 0}, {0, 1, 3, 0, 56}, {3, 2, 1, 13, 117}};
  static const t_layout ins[] = {
      {0, 0, 1, 0, 0}, {4, 0, 2, 17, 0}, {0, 3, 1, 0, 63}, {1, 4, 2, 19, 190}};
  t_queue queue = t_queue_new();
  for (size_t i = 0; i < T_COUNT(outs) * T_COUNT(ins); ++i) {
    t_rect box = {WIDTH, HEIGHT, DEPTH, outs[i / T_COUNT(ins)], ins[i % T_COUNT(ins)]};
    ROW("pitches %zu and %zu to %zu and %zu", box.from.row_pitch, box.from.slice_pitch,
        box.to.row_pitch, box.to.slice_pitch);
    t_mem to = t_model_new(to_kind, SIZE), from = t_model_new(from_kind, SIZE);
    t_wait(t_copy_rect(queue, to, from, box, NOW));
    box.to = spelled_out(box.to);
    box.from = spelled_out(box.from);
    t_model_apply(COPY_RECT(to, from, box));
    EXPECT_MODEL(to);
  }
}

CASE(read, RULE(opencl_default_pitches), "A strided read works out each pitch that is zero") {
  expect_defaults(T_PLAIN, T_BUFFER);
}

CASE(write, RULE(opencl_default_pitches), "A strided write works out each pitch that is zero") {
  expect_defaults(T_BUFFER, T_PLAIN);
}

CASE(copy, RULE(opencl_default_pitches), "A strided copy works out each pitch that is zero") {
  expect_defaults(T_BUFFER, T_BUFFER);
}

// The box is refused whichever side of whichever call has this layout in a buffer.
static void expect_invalid(const char *fault, size_t width, size_t height, size_t depth,
                           t_layout layout) {
  const t_layout roomy = {0, 0, 0, 16, 160};
  const t_rect out = {width, height, depth, roomy, layout},
               in = {width, height, depth, layout, roomy};
  t_mem buffer = t_model_new(T_BUFFER, SIZE);
  FOR_EACH_KIND (row, T_ONLY(T_PLAIN) | T_ONLY(T_BUFFER)) {
    t_row("%s, with %s memory", fault, t_kind_name(row.kind));
    t_mem other = t_model_new(row.kind, SIZE);
    if (!EXPECT_ERROR(T_ERR_INVALID, t_copy_rect(row.queue, other, buffer, out, NOW)) ||
        !EXPECT_ERROR(T_ERR_INVALID, t_copy_rect(row.queue, buffer, other, in, NOW)))
      continue;
    t_finish(row.queue);
    EXPECT_MODEL(other);
    EXPECT_MODEL(buffer);
  }
}

CASE(invalid_shape, RULE(opencl_transfer_errors),
     "An empty extent, or a pitch too short for the box, is refused") {
  expect_invalid("no width", 0, 5, 3, (t_layout){0, 0, 0, 10, 100});
  expect_invalid("no height", 7, 0, 3, (t_layout){0, 0, 0, 10, 100});
  expect_invalid("no depth", 7, 5, 0, (t_layout){0, 0, 0, 10, 100});
  expect_invalid("short rows", 7, 5, 3, (t_layout){0, 0, 0, 6, 60});
  expect_invalid("short slices", 7, 5, 3, (t_layout){0, 0, 0, 10, 41});
}

CASE(outside, RULE(opencl_transfer_errors),
     "A box that ends past the buffer in any dimension is refused") {
  expect_invalid("one byte over", 7, 5, 3, (t_layout){4, 5, 37, 10, 100});
  expect_invalid("one row over", 7, 5, 3, (t_layout){0, 6, 37, 10, 100});
  expect_invalid("one slice over", 7, 5, 3, (t_layout){0, 0, 38, 10, 100});
}
