// REQUIRES: sycl || opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A time of submission that was never recorded is zero, or an earlier command's. Both are before
// the command's start, so it takes a lower bound to notice. CUDA and Level Zero keep no such time.
#include <syclit/specimen.h>

// A runtime may work the device's time out from the host's, so the commands are a pause apart.
enum { PAUSE_MS = 2 };

CASE(after_earlier_work, RULE(profiling_times),
     "A command's time of submission is after the end of work that had already been waited for",
     NEEDS(T_PROFILING)) {
  t_specimen *commands = t_specimens(T_WORK | T_FENCES);
  t_queue queue = t_queue_with(T_PROFILED | T_IN_ORDER);
  t_mem data = t_device_array(int, 64);
  FOR_EACH_SPECIMEN (command, commands) {
    ROW("%s", t_specimen_name(command));
    t_specimen_begin(command);
    t_event earlier = t_memset(queue, data, 1, NOW);
    t_wait(earlier);
    t_sleep_ms(PAUSE_MS);
    t_event own = t_specimen_submit(command, queue, NOW);
    t_finish(queue);
    EXPECT_GE(t_event_times(own).submit, t_event_times(earlier).end);
    EXPECT_GT(t_event_times(own).end, t_event_times(earlier).end); // It is not that one's event.
    t_specimen_end(command);
  }
}
