// RUN: %{build} -o %t.out
// RUN: %{run} env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 %t.out
//
// Each kind of command, repeated on one queue, leaves nothing behind.
#include <syclit/growth.h>
#include <syclit/specimen.h>

enum { ALL = T_COMMANDS | T_TASKS | T_EMPTY | T_BLOCKING, COUNT = 64 };

// With `between`, each command also waits for an event, and another command waits for it.
static void repeat_each(unsigned groups, unsigned flags, bool between) {
  t_specimen *commands = t_specimens(groups);
  t_queue queue = t_queue_with(flags);
  t_mem other = t_device_array(int, COUNT);
  FOR_EACH_SPECIMEN (command, commands)
    REPEAT_ROW (t_specimen_name(command), t_thorough() ? T_MANY_ROUNDS : T_SOME_ROUNDS) {
      t_specimen_begin(command);
      t_event before = between ? t_memset(queue, other, 1, NOW) : NULL;
      t_event own = t_specimen_submit(command, queue, between ? AFTER(before) : NOW);
      if (between)
        t_memset(queue, other, 2, AFTER(own));
      t_finish(queue);
      if (flags & T_PROFILED)
        t_event_times(own);
      t_specimen_end(command);
    }
}

CASE(alone, RULE(no_growth), "No command leaves anything behind") { repeat_each(ALL, 0, false); }

CASE(between_others, RULE(no_growth), "A command with a wait list leaves nothing behind") {
  repeat_each(T_COMMANDS | T_TASKS, 0, true);
}

CASE(profiled_in_order, RULE(no_growth),
     "A command of an in-order queue leaves nothing behind once its times are read",
     NEEDS(T_PROFILING)) {
  repeat_each(T_WORK, T_IN_ORDER | T_PROFILED, false);
}

CASE(without_events, RULE(no_growth), "A command that gives no event leaves nothing behind") {
  repeat_each(T_WORK, T_IN_ORDER | T_NO_EVENTS, false);
}

// A context's cache of events must give each kind of queue back what that kind has returned.
CASE(unlike_queues, RULE(no_growth), "Queues of unlike kinds that take turns leave nothing behind",
     NEEDS(T_PROFILING)) {
  const t_queue queues[] = {t_queue_new(), t_queue_with(T_IN_ORDER), t_queue_with(T_PROFILED),
                            t_queue_with(T_PROFILED | T_IN_ORDER)};
  t_mem data = t_device_array(int, COUNT);
  REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS)
    for (size_t i = 0; i < T_COUNT(queues); ++i) {
      t_memset(queues[i], data, 7, NOW);
      t_finish(queues[i]);
    }
}

CASE(held, RULE(no_growth), "A command that had to wait leaves nothing behind") {
  t_queue queue = t_queue_new(), other = t_queue_new();
  t_mem data = t_device_array(int, COUNT);
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_ACCESSOR; ++kind) {
    ROW("%s gate", t_gate_name(kind));
    if (!t_has_gate(kind)) {
      t_row_left_out("the subject has no such gate");
      continue;
    }
    REPEAT_WITHOUT_GROWTH (T_SOME_ROUNDS) {
      t_gate gate = t_gate_of(kind);
      t_event first = t_fill(queue, data, int, 1, AFTER(gate.event));
      t_fill(other, data, int, 2, AFTER(first));
      t_gate_open(gate);
    }
  }
}

CASE(reductions, RULE(no_growth), "A reduction leaves nothing behind") {
  t_queue queue = t_queue_new();
  t_mem words = t_device_array(uint32_t, 4 * COUNT), buffer = t_array(T_BUFFER, uint32_t, 1);
  t_mem total = t_device_array(uint32_t, 1);
  t_wait(t_fill(queue, words, uint32_t, 3, NOW));
  const t_shape groups = ND_RANGE(RANGE(4 * (size_t)COUNT), RANGE(COUNT));
  REPEAT_ROW ("into device memory", T_SOME_ROUNDS)
    t_launch(queue, "reduce.nd_sum", groups, ARGS(INTO_FRESH(total), words), NOW);
  REPEAT_ROW ("into a buffer", T_SOME_ROUNDS)
    t_launch(queue, "reduce.nd_sum_buffer", groups, ARGS(INTO_FRESH(buffer), words), NOW);
}

CASE(refused, RULE(no_growth), "A command that is refused leaves nothing behind") {
  t_queue queue = t_queue_new();
  t_mem data = t_array(T_BUFFER, uint32_t, COUNT);
  t_event done = t_fill(queue, data, uint32_t, 1, NOW);
  const size_t too_many = 2 * t_device()->max_group_size;
  t_mem large = t_array(T_BUFFER, uint32_t, too_many);
  REPEAT_ROW ("a group that is too large", T_SOME_ROUNDS)
    ASSERT(EXPECT_REFUSED(
        t_wait(t_launch(queue, "core.nd_affine", ND_RANGE(RANGE(too_many), RANGE(too_many)),
                        ARGS(large, large, 1U, 0U), AFTER(done)))));
  REPEAT_ROW ("the times of a command that was not profiled", T_SOME_ROUNDS)
    TRY(t_event_times(done));
}
