// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Requests that reach outside a buffer are refused, and change nothing.
#include <syclit.h>
#include <syclit/model.h>

enum { SIZE = 4096 };

// The other drivers' buffers are bare pointers, for which this is undefined.
static void require_bounds(void) {
  if (!t_is_sycl() && t_device()->api != T_OPENCL)
    t_inapplicable("the driver does not know a buffer's bounds");
}

static void expect_outside(size_t offset, size_t size) {
  require_bounds();
  t_mem buffer = t_model_new(T_BUFFER, SIZE), outside = t_slice(buffer, offset, size);
  t_mem host = t_slice(t_model_new(T_PLAIN, 2 * SIZE), 0, size);
  t_mem other = t_slice(t_model_new(T_BUFFER, 2 * SIZE), 0, size);
  t_queue queue = t_queue_with(T_IN_ORDER);
  ROW_OR(return, "%zu bytes at %#zx", size, offset);
  EXPECT_ERROR(T_ERR_INVALID, t_copy(queue, host, outside, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_copy(queue, outside, host, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_copy(queue, other, outside, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_copy(queue, outside, other, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_memset(queue, outside, 1, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_map(queue, outside, T_READ, NOW));
  t_finish(queue);
  EXPECT_MODEL(buffer);
  EXPECT_MODEL(host);
  EXPECT_MODEL(other);
}

CASE(past_the_end, RULE(buffer_bounds), "A span that ends one byte past the buffer is refused") {
  expect_outside(0, SIZE + 1);
  expect_outside(SIZE - 7, 8);
  expect_outside(SIZE, 1);
}

CASE(far_outside, RULE(buffer_bounds), "An offset is refused even if its low bits would fit") {
  expect_outside(((size_t)1 << 16) + 8, 8);
  expect_outside(((size_t)1 << 32) + 8, 8);
}

CASE(sub_buffer_outside, RULE(sub_buffer_errors), "A sub-buffer must lie within its parent",
     NEEDS(T_SUB_BUFFERS)) {
  require_bounds();
  size_t unit = t_device()->buffer_alignment;
  t_mem parent = t_alloc(T_BUFFER, 4 * unit);
  t_mem spans[] = {t_slice(parent, 0, 4 * unit + 1), t_slice(parent, 3 * unit, unit + 1),
                   t_slice(parent, 4 * unit, 1), t_slice(parent, (size_t)1 << 32, 1),
                   t_slice(parent, 0, ((size_t)1 << 32) + 1)};
  for (size_t i = 0; i < T_COUNT(spans); ++i) {
    ROW("%zu bytes at %zu", spans[i].size, spans[i].offset);
    EXPECT_ERROR(T_ERR_INVALID,
                 t_allocate((t_memory_request){.kind = T_BUFFER, .parent = &spans[i]}));
  }
}

CASE(sub_buffer_bounds, RULE(buffer_bounds), "A sub-buffer's bounds are its own, not its parent's",
     NEEDS(T_SUB_BUFFERS)) {
  require_bounds();
  size_t unit = t_device()->buffer_alignment;
  t_mem parent = t_model_new(T_BUFFER, 4 * unit), host = t_model_new(T_PLAIN, unit);
  t_mem outside = t_slice(t_model_sub_buffer(t_slice(parent, unit, unit)), 1, unit);
  t_queue queue = t_queue_new();
  EXPECT_ERROR(T_ERR_INVALID, t_copy(queue, outside, host, NOW));
  EXPECT_ERROR(T_ERR_INVALID, t_memset(queue, outside, 1, NOW));
  t_finish(queue);
  EXPECT_MODEL(parent);
}
