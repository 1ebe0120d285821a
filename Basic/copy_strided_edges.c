// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Strided copies at the edges of their memory, within one buffer, and between pointers.
#include <syclit.h>
#include <syclit/model.h>

#define BUFFER_OR_PLAIN (T_ONLY(T_BUFFER) | T_ONLY(T_PLAIN))

CASE(far_corner, RULE(copy_strided),
     "A box may end at the buffer's last byte, with no room for a last gap") {
  const t_layout corner = {4, 3, 2, 10, 70}, dense = {0, 0, 0, 6, 24};
  t_queue queue = t_queue_new();
  for (size_t cut = 0; cut < 2; ++cut) {
    t_layout inside = corner;
    inside.x -= cut; // The buffer then ends within its last row.
    t_mem buffer = t_model_new(T_BUFFER, 350 - cut), host = t_model_new(T_PLAIN, 72);
    t_mem other = t_model_new(T_BUFFER, 72);
    EXPECT_COMMAND(queue, COPY_RECT(other, buffer, ((t_rect){6, 4, 3, dense, inside})));
    EXPECT_COMMAND(queue, COPY_RECT(buffer, host, ((t_rect){6, 4, 3, inside, dense})));
    t_model_store(host, t_pointer(host));
    EXPECT_COMMAND(queue, COPY_RECT(host, buffer, ((t_rect){6, 4, 3, dense, inside})));
  }
}

CASE(within_buffer, RULE(copy_strided),
     "Disjoint boxes of one buffer may be copied, even if their rows interleave") {
  t_mem buffer = t_model_new(T_BUFFER, 40 * 12 * 8);
  t_queue queue = t_queue_new();
  const t_layout from = {2, 1, 0, 40, 480};
  const t_layout targets[] = {
      {3, 2, 4, 40, 480}, {2, 6, 0, 40, 480}, {21, 1, 0, 40, 480}, {13, 2, 1, 40, 480}};
  for (size_t i = 0; i < T_COUNT(targets); ++i)
    EXPECT_COMMAND(queue, COPY_RECT(buffer, buffer, ((t_rect){11, 5, 3, targets[i], from})));
}

CASE(many_rows, RULE(copy_strided), "A box may have more than 65535 rows, or thousands of slices") {
  enum { ROWS = 65539, SLICES = 4099 };
  const t_layout tall = {1, 0, 0, 3, 3 * ROWS}, tall_dense = {0, 0, 0, 2, 2 * ROWS};
  const t_layout deep = {1, 1, 0, 3, 9}, deep_dense = {0, 0, 0, 2, 4};
  FOR_EACH_PAIR (row, BUFFER_OR_PLAIN, BUFFER_OR_PLAIN) {
    if (row.kind == T_PLAIN && row.from == T_PLAIN)
      continue;
    bool out = row.kind == T_PLAIN;
    t_rect boxes[] = {{2, ROWS, 1, out ? tall_dense : tall, out ? tall : tall_dense},
                      {2, 2, SLICES, out ? deep_dense : deep, out ? deep : deep_dense}};
    for (t_rect *box = boxes; box < boxes + T_COUNT(boxes); ++box)
      EXPECT_COMMAND(row.queue,
                     COPY_RECT(t_model_new(row.kind, box->depth * box->to.slice_pitch),
                               t_model_new(row.from, box->depth * box->from.slice_pitch), *box));
  }
}

CASE(between_pointers, RULE(copy_strided_pointers),
     "A rectangle moves between every pair of pointer kinds") {
  const t_rect boxes[] = {{13, 7, 1, {3, 2, 0, 31, 31 * 12}, {5, 9, 0, 23, 23 * 17}},
                          {13, 7, 1, {0, 0, 0, 13, 13 * 7}, {5, 9, 0, 23, 23 * 17}},
                          {1, 9, 1, {3, 2, 0, 31, 31 * 12}, {0, 0, 0, 1, 9}},
                          {5, 3, 2, {3, 2, 1, 11, 11 * 7}, {4, 1, 2, 13, 13 * 6}}};
  FOR_EACH_PAIR (row, T_POINTERS, T_POINTERS)
    for (size_t i = 0; i < T_COUNT(boxes); ++i)
      EXPECT_COMMAND(row.queue,
                     COPY_RECT(t_model_new(row.kind, 400), t_model_new(row.from, 400), boxes[i]));
}
