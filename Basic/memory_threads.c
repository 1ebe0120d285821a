// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Memory on several threads.
#include <syclit.h>
#include <syclit/model.h>

enum { THREADS = 4, ROUNDS = 12, SIZE = 200 };

struct work {
  t_memory_kind kind;
  unsigned queue_flags;
};

static void use_own_memory(size_t index, void *data) {
  const struct work *work = data;
  t_queue queue = t_queue_with(work->queue_flags);
  for (size_t round = 0; round < ROUNDS; ++round) {
    t_mem block = t_model_new(work->kind, SIZE), host = t_model_new(T_PLAIN, SIZE);
    EXPECT_COMMAND(queue, FILL(t_slice(block, 8 * index, 24), 8));
    for (size_t at = 0; at < SIZE; at += 25)
      t_model_submit(queue, COPY(t_slice(block, at, 20), t_slice(host, at + index, 20)), NOW);
    t_finish(queue);
    EXPECT_MODEL(block);
    t_release(block);
  }
}

CASE(in_order, RULE(memory_threads), "Threads allocate, transfer and free at the same time") {
  FOR_EACH_KIND (row, T_ALLOCATED)
    t_parallel(THREADS, use_own_memory, &(struct work){row.kind, T_IN_ORDER});
}

CASE(out_of_order, RULE(memory_threads),
     "Threads transfer and wait on out-of-order queues at the same time", NEEDS(T_OUT_OF_ORDER)) {
  FOR_EACH_KIND (row, T_RESIDENT)
    t_parallel(THREADS, use_own_memory, &(struct work){row.kind, 0});
}

static void fill_and_replace(void *data) {
  t_mem *block = data;
  EXPECT_COMMAND(t_queue_new(), FILL(*block, 4));
  t_release(*block);
  *block = t_model_new(block->kind, block->size);
}

CASE(handed_over, RULE(memory_threads), "Memory made on one thread is used and freed on another") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, SIZE);
    t_thread_join(t_thread_start(fill_and_replace, &block));
    EXPECT_COMMAND(row.queue, MEMSET(t_slice(block, 3, 99)));
  }
}
