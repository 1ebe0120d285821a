// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A parent and its sub-buffers are views of one store.
// https://github.com/pocl/pocl/issues/1969
#include <syclit.h>
#include <syclit/model.h>

// A length at which sub-buffers may start, with room for every command.
static size_t stride(void) {
  t_require(T_SUB_BUFFERS);
  size_t unit = t_device()->buffer_alignment;
  return unit > TRANSFER_BYTES ? unit : TRANSFER_BYTES;
}

static t_mem part_of(t_mem parent, size_t first, size_t count) {
  return t_model_sub_buffer(t_slice(parent, first * stride(), count * stride()));
}

CASE(sees_parent, RULE(sub_buffer), "A sub-buffer sees each later change to its parent") {
  t_mem parent = t_model_new(T_BUFFER, 3 * stride()), part = part_of(parent, 1, 1);
  t_queue queue = t_queue_new();
  EXPECT_ARRAY(part, uint8_t, t_model_bytes(part));
  EXPECT_COMMAND(queue, FILL(t_slice(parent, stride() - 64, 256), 8));
  EXPECT_ARRAY(part, uint8_t, t_model_bytes(part));
  EXPECT_MAPPING(queue, parent, T_OVERWRITE);
  EXPECT_ARRAY(part, uint8_t, t_model_bytes(part));
}

CASE(overlapping_siblings, RULE(sub_buffer),
     "Overlapping sub-buffers, used in turn, see each other's stores") {
  t_mem parent = t_model_new(T_BUFFER, 5 * stride());
  t_mem views[] = {part_of(parent, 1, 2), part_of(parent, 2, 2), part_of(parent, 2, 1), parent};
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (size_t turn = 0; turn < 2 * T_COUNT(views); ++turn) {
    t_mem writer = views[turn % T_COUNT(views)], reader = views[(turn * 3 + 1) % T_COUNT(views)];
    t_row("turn %zu", turn);
    t_wait(t_model_submit(queue, COPY(writer, t_model_new(T_PLAIN, writer.size)), NOW));
    t_wait(t_model_submit(queue, AFFINE(writer, writer), NOW));
    EXPECT_ARRAY(reader, uint8_t, t_model_bytes(reader));
  }
  EXPECT_MODEL(parent);
}

CASE(between_siblings, RULE(sub_buffer),
     "One command may read a sub-buffer and write its neighbour") {
  t_mem parent = t_model_new(T_BUFFER, 4 * stride());
  t_mem left = part_of(parent, 1, 1), right = part_of(parent, 2, 1);
  t_queue queue = t_queue_new();
  EXPECT_COMMAND(queue, COPY(right, left));
  EXPECT_COMMAND(queue, AFFINE(left, right));
  EXPECT_COMMAND(queue, COPY(t_slice(right, 0, 300), t_slice(left, 0, 300)));
}

CASE(disjoint_at_once, RULE(sub_buffer),
     "Many disjoint sub-buffers may be written at the same time") {
  enum { PARTS = 70 };
  t_mem parent = t_model_new(T_BUFFER, PARTS * stride());
  t_queue queues[] = {t_queue_new(), t_queue_new()};
  for (size_t i = 0; i < PARTS; ++i) {
    t_mem part = part_of(parent, i, 1);
    t_model_submit(queues[i % 2], i % 3 ? AFFINE(part, part) : MEMSET(part), NOW);
  }
  t_finish(queues[0]);
  t_finish(queues[1]);
  EXPECT_MODEL(parent);
}

CASE(released_first, RULE(sub_buffer),
     "What a sub-buffer stored stays in the parent when it is released") {
  t_mem parent = t_model_new(T_BUFFER, 3 * stride()), part = part_of(parent, 1, 1);
  t_wait(t_model_submit(t_queue_new(), AFFINE(part, part), NOW));
  t_release(part);
  t_model_new(T_BUFFER, stride());
  EXPECT_MODEL(parent);
}

CASE(outlives_parent, RULE(sub_buffer_lifetime),
     "A sub-buffer keeps its contents when the parent is released") {
  t_mem parent = t_model_new(T_BUFFER, 3 * stride()), part = part_of(parent, 1, 1);
  t_release(parent);
  t_mem successor = t_model_new(T_BUFFER, parent.size); // Takes the store, if that was freed.
  EXPECT_MODEL(part);
  EXPECT_KERNELS(t_queue_new(), part);
  EXPECT_MODEL(successor);
}
