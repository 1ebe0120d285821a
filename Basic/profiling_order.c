// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The times of profiled commands agree with the order in which they ran.
#include <syclit/specimen.h>

// CUDA and Level Zero keep none. Their backends supply one, which is never after the start.
static bool keeps_submission_times(void) { return t_is_sycl() || t_device()->api == T_OPENCL; }

static t_times ordered_times(t_event event) {
  t_times times = t_event_times(event);
  if (keeps_submission_times())
    EXPECT_LE(times.submit, times.start);
  EXPECT_LE(times.start, times.end);
  return times;
}

// Each command's interval lies between those of the copies around it.
static void expect_in_place(unsigned groups, unsigned flags) {
  t_specimen *commands = t_specimens(groups);
  t_queue queue = t_queue_with(T_PROFILED | flags);
  FOR_EACH_SPECIMEN (command, commands) {
    ROW("%s", t_specimen_name(command));
    t_specimen_begin(command);
    t_event before = t_specimen_feed(command, queue, NOW);
    if (groups == T_BLOCKING)
      t_wait(before);
    t_event own = t_specimen_submit(command, queue, flags ? NOW : AFTER(before));
    t_event after = t_specimen_take(command, queue, flags ? NOW : AFTER(own));
    t_finish(queue);
    t_times times = ordered_times(own);
    // A command that only waits has no action of its own, so its wait may count as its running.
    EXPECT_LE(ordered_times(before).end, groups == T_WORK ? times.start : times.end);
    EXPECT_LE(times.end, ordered_times(after).start);
    t_specimen_end(command);
  }
  if (!keeps_submission_times()) {
    t_row("times of submission");
    t_row_left_out("the driver keeps no time of submission");
  }
}

CASE(in_order, RULE(profiling_times), "Each command of an in-order queue has times in its place",
     NEEDS(T_PROFILING)) {
  expect_in_place(T_WORK, T_IN_ORDER);
}

CASE(out_of_order, RULE(profiling_times), "A command starts after the end of its dependency",
     NEEDS(T_PROFILING)) {
  expect_in_place(T_WORK, 0);
}

// https://github.com/inducer/pyopencl/issues/11
CASE(markers, RULE(profiling_times), "A marker has times in its place", NEEDS(T_PROFILING)) {
  expect_in_place(T_MARKERS, T_IN_ORDER);
}

CASE(barriers, RULE(queue_barrier), "A barrier has times in its place", NEEDS(T_PROFILING)) {
  expect_in_place(T_FENCES, T_IN_ORDER);
}

CASE(empty_commands, RULE(profiling_times), "A command with nothing to do has times in its place",
     NEEDS(T_PROFILING)) {
  expect_in_place(T_EMPTY, T_IN_ORDER);
}

CASE(blocking_commands, RULE(profiling_times), "A blocking command has times in its place",
     NEEDS(T_PROFILING)) {
  expect_in_place(T_BLOCKING, T_IN_ORDER);
}
