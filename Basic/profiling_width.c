// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A clock of 32 bits wraps every 4.3 seconds, which few cases last.
#include <syclit.h>

static uint64_t now_on_device(t_queue queue, t_mem data) {
  t_event filled = t_fill(queue, data, int, 0, NOW);
  t_wait(filled);
  return t_event_times(filled).end;
}

CASE(passes_32_bits, RULE(profiling_times), "Times go on rising past 2^32 nanoseconds",
     NEEDS(T_PROFILING)) {
  t_queue queue = t_queue_with(T_PROFILED);
  t_mem data = t_device_array(int, 1);
  // Most clocks are past that already, and then there is nothing to wait for.
  uint64_t first = now_on_device(queue, data);
  if (first <= UINT32_MAX)
    t_sleep_ms((unsigned)((UINT32_MAX - first) / 1000000) + 100);
  EXPECT_GT(now_on_device(queue, data), UINT32_MAX);
}
