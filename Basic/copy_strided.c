// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Strided copies. Within a box no two numbers are equal, so any swap among them shows.
#include <syclit.h>
#include <syclit/model.h>

// Memory of whole slices that holds the box, with one more slice behind it.
static t_mem grid(t_memory_kind kind, t_layout layout, t_rect box) {
  return t_model_new(kind, (layout.z + box.depth + 1) * layout.slice_pitch);
}

static bool expect_box(t_kind_row row, t_rect box) {
  t_scope scope = t_scope_begin();
  bool ran = EXPECT_COMMAND(
      row.queue, COPY_RECT(grid(row.kind, box.to, box), grid(row.from, box.from, box), box));
  t_scope_end(scope);
  return ran;
}

// SYCL copies between a buffer and the host only where the host's side has no gaps.
static void expect_boxes(const t_rect *boxes, size_t count) {
  const unsigned kinds = T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN);
  FOR_EACH_PAIR (row, kinds, kinds) {
    for (size_t i = 0; i < count && row.kind + row.from != T_PLAIN; ++i) {
      t_rect box = boxes[i];
      if (expect_box(row, box) || row.kind == row.from)
        continue;
      *(row.kind == T_PLAIN ? &box.to : &box.from) =
          (t_layout){0, 0, 0, box.width, box.width * box.height};
      expect_box(row, box);
    }
  }
}
#define EXPECT_EACH_BOX(...)                                                                       \
  expect_boxes((t_rect[]){__VA_ARGS__}, sizeof((t_rect[]){__VA_ARGS__}) / sizeof(t_rect))

// A box is {width, height, depth, to, from}, and a side {x, y, z, row pitch, slice pitch}.
CASE(plane, RULE(copy_strided), "A rectangle moves between planes of different pitches") {
  EXPECT_EACH_BOX({13, 7, 1, {0, 0, 0, 31, 31 * 12}, {0, 0, 0, 23, 23 * 17}},
                  {13, 7, 1, {3, 2, 0, 31, 31 * 12}, {5, 9, 0, 23, 23 * 17}},
                  {32, 8, 1, {16, 4, 0, 64, 64 * 12}, {48, 2, 0, 128, 128 * 10}});
}

CASE(volume, RULE(copy_strided), "A box moves between volumes of different pitches") {
  EXPECT_EACH_BOX({11, 5, 3, {0, 0, 0, 29, 29 * 13}, {0, 0, 0, 19, 19 * 14}},
                  {11, 5, 3, {7, 2, 1, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}},
                  {4, 9, 17, {1, 3, 5, 8, 8 * 12}, {12, 6, 2, 16, 16 * 15}});
}

CASE(thin, RULE(copy_strided), "A box may be one byte, one row or one slice thick") {
  EXPECT_EACH_BOX({1, 1, 1, {7, 2, 3, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}},
                  {1, 5, 3, {7, 2, 9, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}},
                  {11, 1, 3, {7, 2, 9, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}},
                  {11, 5, 1, {7, 2, 9, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}},
                  {11, 1, 1, {7, 2, 9, 29, 29 * 13}, {6, 8, 4, 19, 19 * 14}});
}

CASE(partly_dense, RULE(copy_strided),
     "Rows or slices with no gap on one side do not make the copy contiguous") {
  EXPECT_EACH_BOX({12, 5, 3, {0, 0, 0, 12, 60}, {6, 8, 4, 19, 19 * 14}},
                  {12, 5, 3, {7, 2, 1, 29, 29 * 13}, {0, 0, 0, 12, 60}},
                  {12, 5, 3, {0, 2, 1, 12, 12 * 9}, {0, 1, 4, 12, 12 * 7}},
                  {12, 5, 3, {2, 0, 1, 20, 20 * 5}, {6, 0, 4, 20, 20 * 5}},
                  {12, 5, 3, {0, 0, 1, 12, 60}, {0, 0, 2, 12, 60}},
                  {12, 5, 3, {0, 0, 0, 12, 60}, {0, 0, 0, 12, 60}});
}

CASE(past_8_bits, RULE(copy_strided), "Each extent, origin and pitch may pass 255") {
  EXPECT_EACH_BOX({259, 3, 2, {261, 1, 0, 600, 600 * 5}, {300, 2, 1, 571, 571 * 6}},
                  {3, 259, 2, {1, 261, 0, 5, 5 * 600}, {2, 300, 1, 7, 7 * 571}},
                  {3, 2, 259, {1, 0, 261, 5, 5 * 4}, {2, 1, 300, 7, 7 * 3}});
}

CASE(past_16_bits, RULE(copy_strided), "Widths, origins and pitches may pass 65535") {
  EXPECT_EACH_BOX(
      {65539, 2, 1, {65541, 0, 0, 131101, 131101 * 2}, {65601, 0, 0, 131203, 131203 * 2}},
      {5, 3, 2, {1, 2, 0, 331, 331 * 211}, {4, 6, 1, 307, 307 * 223}},
      {2, 3, 1, {1, 65541, 0, 3, 3 * 65600}, {2, 65601, 0, 4, 4 * 65700}});
}
