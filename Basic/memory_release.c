// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Memory lasts while it is needed, and no longer.
#include <syclit.h>
#include <syclit/model.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIZE = 1 << 18 };

// Releases `doomed` just after submitting a command that uses it. The command waits behind slow
// work, not a gate: OpenCL allows no release while a user event is pending.
static void release_in_use(t_queue queue, t_command command, t_mem doomed) {
  t_mem spin = t_upload((uint32_t[2]){0}, 2 * sizeof(uint32_t));
  t_launch(queue, "core.slow", RANGE(1), ARGS(spin, (uint32_t)1 << 21), NOW);
  t_model_submit(queue, command, NOW);
  t_release(doomed);
  t_mem successor = t_model_new(T_BUFFER, SIZE); // Takes the store, if that was freed.
  t_finish(queue);
  EXPECT_MODEL(successor);
}

CASE(source_in_use, RULE(buffer_in_use),
     "A command still reads a buffer that is released after its submission") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  FOR_EACH_KIND (row, T_ONLY(T_PLAIN) | T_ONLY(T_BUFFER)) {
    t_mem from = t_model_new(T_BUFFER, SIZE), to = t_model_new(row.kind, SIZE);
    release_in_use(queue, COPY(to, from), from);
    EXPECT_MODEL(to);
  }
}

CASE(argument_in_use, RULE(buffer_in_use),
     "A kernel still reads a buffer that is released after its launch") {
  t_mem from = t_model_new(T_BUFFER, SIZE), to = t_model_new(T_BUFFER, AFFINE_BYTES);
  release_in_use(t_queue_with(T_IN_ORDER), AFFINE(to, from), from);
  EXPECT_MODEL(to);
}

CASE(destination_in_use, RULE(buffer_in_use),
     "A pending store to a released buffer harms no later buffer") {
  t_mem to = t_model_new(T_BUFFER, SIZE);
  release_in_use(t_queue_with(T_IN_ORDER), COPY(to, t_model_new(T_PLAIN, SIZE)), to);
}

CASE(all_freed, RULE(memory_freed),
     "Memory that every command has used is all freed with its context") {
  t_counts before = t_count_begin();
  t_scope scope = t_scope_begin();
  t_context_new();
  FOR_EACH_KIND (row, T_ALLOCATED)
    EXPECT_TRANSFERS(row.queue, t_model_new(row.kind, SIZE));
  t_scope_end(scope);
  t_counts counts = t_count_settled(before);
  EXPECT_GE(counts.frees, counts.allocations);
}

CASE(last_command, RULE(memory_freed),
     "A queue that is gone does not keep the buffer of its last command") {
  enum { UNPOOLED = 9 << 20 };
  t_counts before = t_count_begin();
  t_scope scope = t_scope_begin();
  t_mem buffer = t_alloc(T_BUFFER, UNPOOLED);
  t_wait(t_memset(t_queue_with(T_IN_ORDER), t_slice(buffer, 0, 64), 1, NOW));
  t_scope_end(scope);
  t_counts counts = t_count_settled(before);
  EXPECT_LT((double)counts.bytes - (double)counts.freed_bytes, UNPOOLED);
}

static size_t address_space_bytes(void) {
  char text[32] = "";
  FILE *file = fopen("/proc/self/statm", "r");
  if (!file)
    t_skip("the system does not say how much memory the process holds");
  const char *pages = fgets(text, sizeof text, file);
  fclose(file);
  ASSERT(pages != NULL);
  return strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

// The hooks see a free being asked for, but not whether the driver does it.
CASE(free_gives_back, RULE(memory_freed),
     "Allocating and freeing USM over and over does not grow the process") {
  // A pool may fill in the first rounds. The slack is one arena of malloc, for a new thread.
  enum { WARM_UP = 16, ROUNDS = 32, BLOCK = 1 << 25, SLACK = 2 * BLOCK };
  if (t_device()->type != T_CPU)
    t_skip("the device's memory is not the process's");
  FOR_EACH_KIND (row, T_USM) {
    for (int round = 0; round < WARM_UP; ++round)
      t_release(t_alloc(row.kind, BLOCK));
    size_t before = address_space_bytes();
    for (int round = 0; round < ROUNDS; ++round)
      t_release(t_alloc(row.kind, BLOCK));
    EXPECT_LT((double)address_space_bytes() - (double)before, SLACK + BLOCK);
  }
}
