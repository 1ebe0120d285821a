// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What a buffer owns: its whole size, and nothing of any other.
#include <syclit.h>
#include <syclit/model.h>

CASE(whole_size, RULE(buffer_storage), "Every byte of a buffer of any size keeps its value") {
  t_mem buffers[64];
  size_t count = 0;
  for (size_t power = 2; power <= 1 << 18; power *= 2)
    for (size_t size = power - 1; size <= power + 1; ++size)
      buffers[count++] = t_model_new(T_BUFFER, size);
  for (size_t i = 0; i < count; ++i) {
    ROW("%zu bytes", buffers[i].size);
    EXPECT_MODEL(buffers[i]);
  }
}

CASE(many_live, RULE(buffer_storage), "Hundreds of live buffers each keep their own contents") {
  enum { COUNT = 530 };
  t_mem *buffers = T_SCRATCH(t_mem, COUNT);
  for (size_t i = 0; i < COUNT; ++i)
    buffers[i] = t_model_new(T_BUFFER, i % 2 ? 64 : 1 + i);
  for (size_t i = 0; i < COUNT; ++i) {
    ROW("buffer %zu", i);
    EXPECT_MODEL(buffers[i]);
  }
}

CASE(partial_first_write, RULE(buffer_storage),
     "A buffer that is written in pieces keeps each piece") {
  t_mem buffer = t_alloc(T_BUFFER, 9 * 1000);
  for (size_t piece = 0; piece < 9; ++piece)
    t_model_window(t_slice(buffer, piece * 4 % 9 * 1000, 1000));
  EXPECT_MODEL(buffer);
}

CASE(across_queues, RULE(buffer_storage),
     "A buffer's contents follow it from queue to queue, and outlive each") {
  t_mem buffer = t_model_new(T_BUFFER, 4096);
  for (size_t i = 0; i < 4; ++i) {
    t_queue queue = t_queue_with(i % 2 ? T_IN_ORDER : 0);
    EXPECT_TRANSFERS(queue, t_slice(buffer, 768 * i, TRANSFER_BYTES));
    t_release(queue);
  }
  EXPECT_MODEL(buffer);
}
