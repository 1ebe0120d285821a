// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Submitting never waits: a program may submit first and satisfy the dependency afterwards. The
// order_*.c files show this for every kind of command; these are the shapes that have deadlocked.
#include <syclit.h>
#include <syclit/specimen.h>

// https://github.com/pocl/pocl/issues/1177
CASE(behind_held_kernel, RULE(submit_returns),
     "A kernel can be submitted behind one that is held") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem data = t_device_array(int, 64);
  t_wait(t_launch(queue, "core.set", RANGE(64), ARGS(data, 1), NOW));
  t_kernel_load("core.add");
  t_gate gate = t_gate_closed();
  t_launch(queue, "core.add", RANGE(64), ARGS(data, 1), AFTER(gate.event));
  t_launch(queue, "core.add", RANGE(64), ARGS(data, 1), NOW);
  t_flush(queue);
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_EACH(data, int, 3);
}

CASE(large_transfers, RULE(submit_returns),
     "A large transfer is submitted at once, and waits for its turn") {
  const size_t bytes = ((size_t)2 << 20) + 4;
  const t_memory_kind kinds[] = {T_BUFFER, t_device_kind()};
  t_queue queue = t_queue_with(T_IN_ORDER);
  for (size_t row = 0; row < T_COUNT(kinds); ++row) {
    ROW("%s", t_kind_name(kinds[row]));
    t_mem first = t_alloc(kinds[row], bytes), second = t_alloc(kinds[row], bytes);
    t_mem host = t_alloc(T_PLAIN, bytes), source = host;
    if (t_host_sources_must_be_ready()) {
      source = t_alloc(T_PLAIN, bytes);
      for (size_t i = 0; i < bytes / sizeof(int); ++i)
        ((int *)t_pointer(source))[i] = 5;
    }
    t_gate gate = t_gate_closed();
    t_fill(queue, first, int, 5, AFTER(gate.event));
    t_copy(queue, host, first, NOW);
    EXPECT_HELD(t_copy(queue, second, source, NOW));
    t_gate_open(gate);
    t_finish(queue);
    EXPECT_EACH(host, int, 5);
    EXPECT_EACH(second, int, 5);
  }
}

CASE(barrier_behind_host_task, RULE(submit_returns),
     "A barrier can be submitted behind a command that waits for a host task", NEEDS(T_BARRIERS)) {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 1);
  t_gate gate = t_gate_of(T_GATE_HOST);
  t_event filled = t_fill(queue, data, int, 1, AFTER(gate.event));
  EXPECT_HELD(t_barrier(queue, AFTER(filled)));
}
