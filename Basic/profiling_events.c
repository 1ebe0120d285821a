// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Which events have times, and that each keeps its own.
#include <syclit.h>

CASE(each_its_own, RULE(profiling_times), "Each of many events keeps its own times, for good",
     NEEDS(T_PROFILING)) {
  enum { COUNT = 300 };
  t_queue queue = t_queue_with(T_PROFILED | T_IN_ORDER);
  t_mem data = t_device_array(int, 64);
  t_event events[COUNT] = {t_launch(queue, "core.set", RANGE(64), ARGS(data, 0), NOW)};
  t_wait(events[0]);
  const t_times first = t_event_times(events[0]);
  for (int i = 1; i < COUNT; ++i)
    events[i] = t_launch(queue, "core.set", RANGE(64), ARGS(data, i), NOW);
  t_finish(queue);
  t_times earlier = t_event_times(events[0]);
  EXPECT_EQ(earlier.submit, first.submit);
  EXPECT_EQ(earlier.start, first.start);
  EXPECT_EQ(earlier.end, first.end);
  for (int i = 1; i < COUNT; ++i) {
    t_row("event %d", i);
    t_times times = t_event_times(events[i]);
    ASSERT(EXPECT_LE(earlier.end, times.start) && EXPECT_LE(times.start, times.end));
    earlier = times;
  }
  EXPECT_GT(earlier.end, first.end);
}

CASE(outlive_queue, RULE(profiling_times), "An event keeps its times after its queue is released",
     NEEDS(T_PROFILING)) {
  t_queue queue = t_queue_with(T_PROFILED);
  t_event filled = t_fill(queue, t_device_array(int, 64), int, 1, NOW);
  t_wait(filled);
  t_times before = t_event_times(filled);
  t_release(queue);
  EXPECT_EQ(t_event_times(filled).start, before.start);
  EXPECT_EQ(t_event_times(filled).end, before.end);
}

// A runtime reuses the events of a context, and one that was made without times cannot give any.
CASE(after_unprofiled, RULE(profiling_times),
     "A command has its own times though another kind of queue has just released its events",
     NEEDS(T_PROFILING)) {
  t_mem data = t_device_array(int, 64);
  for (int row = 0; row < 4; ++row) {
    ROW("%s after %s", row & 1 ? "in order" : "out of order",
        row & 2 ? "in order" : "out of order");
    t_queue profiled = t_queue_with(T_PROFILED | (row & 1 ? T_IN_ORDER : 0));
    t_event earlier = t_memset(profiled, data, 1, NOW);
    t_wait(earlier);
    t_scope scope = t_scope_begin();
    t_queue plain = t_queue_with(row & 2 ? T_IN_ORDER : 0);
    for (int i = 0; i < 8; ++i)
      t_wait(t_memset(plain, data, 2, NOW));
    t_scope_end(scope);
    t_sleep_ms(2); // No accuracy is promised.
    t_event own = t_memset(profiled, data, 3, NOW);
    t_wait(own);
    t_times times = t_event_times(own);
    EXPECT_GT(times.start, t_event_times(earlier).end);
    EXPECT_LE(times.start, times.end);
  }
}

CASE(not_enabled, RULE(profiling_refused), "Times are refused on a queue that is not profiled") {
  t_mem data = t_device_array(int, 64);
  if (t_has(T_PROFILING)) // Another queue's property must not rub off.
    t_wait(t_fill(t_queue_with(T_PROFILED), data, int, 0, NOW));
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    t_event filled = t_fill(t_queue_with(flags), data, int, 1, NOW);
    t_wait(filled);
    EXPECT_ERROR(t_is_sycl() ? T_ERR_INVALID : T_ANY_ERROR, t_event_times(filled));
  }
}

static void pause_briefly(void *milliseconds) { t_sleep_ms(*(const unsigned *)milliseconds); }

// https://github.com/intel/llvm/issues/11504
// A driver does not see a host task.
CASE(host_task, RULE(profiling_command_group), "A host task has three ordered times, which span it",
     NEEDS(T_PROFILING, T_SYCL)) {
  static const unsigned milliseconds = 5;
  t_event task = t_host_task(t_queue_with(T_PROFILED), pause_briefly, (void *)&milliseconds, NOW);
  t_wait(task);
  t_times times = t_event_times(task);
  EXPECT_LE(times.submit, times.start);
  EXPECT_GE(times.end, times.start + milliseconds * 900000ULL);
}

// Only SYCL waits for a time that is not there yet.
CASE(query_waits, RULE(profiling_command_group),
     "Asking for the end of a held command waits for it, and its submission keeps its own time",
     NEEDS(T_PROFILING, T_SYCL)) {
  t_queue queue = t_queue_with(T_PROFILED);
  t_mem data = t_device_array(int, 64);
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_HOST; ++kind) {
    ROW("%s gate", kind == T_GATE_HOST ? "host" : "native");
    t_gate gate = t_gate_of(kind);
    t_event filled = t_fill(queue, data, int, 1, AFTER(gate.event));
    t_sleep_ms(5);
    t_gate_open_later(gate);
    t_times times = t_event_times(filled);
    EXPECT(t_gate_is_open(gate));
    EXPECT_GE(times.start, times.submit + 2500000);
    t_wait(filled);
  }
}
