// Members of sycl::event that a driver has no match for.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "uses.h"

CASE(default_event, RULE(sycl_default_event),
     "A default-constructed event is complete, and holds nothing back") {
  t_event ready = t_event_default();
  EXPECT_EQ(t_event_status(ready), T_COMPLETE);
  t_wait(ready);
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    t_event written = write_by(writer, t_queue_new(), grid_new(), AFTER(ready));
    t_wait(written); // Polling alone need not start a command.
    EXPECT_EQ(t_event_status(written), T_COMPLETE);
  }
}

CASE(default_event_in_a_list, RULE(depends_on),
     "A default-constructed event in a wait list does not hide the others") {
  for (unsigned flags = 0; flags <= T_SHORTCUTS; flags += T_SHORTCUTS) {
    ROW("%s", flags ? "shortcut" : "group");
    t_mem data = t_device_array(int, 64);
    t_gate gate = t_gate_closed();
    t_event set = t_memset(t_queue_with(flags), data, 1,
                           AFTER(t_event_default(), gate.event, t_event_default()));
    EXPECT_HELD(set);
    t_gate_open(gate);
    t_wait(set);
    EXPECT_EACH(data, uint8_t, 1);
  }
}

CASE(wait_list, RULE(sycl_wait_list),
     "get_wait_list gives a pending event's direct dependencies and no others") {
  for (int first_on_host = 0; first_on_host < 2; ++first_on_host) {
    ROW("the chain starts with a %s", first_on_host ? "host task" : "fill");
    t_mem data = t_device_array(int, 64);
    t_gate gate = t_gate_closed();
    t_event first = first_on_host
                        ? write_by(BY_HOST_TASK, t_queue_new(), grid_new(), AFTER(gate.event))
                        : t_memset(t_queue_new(), data, 1, AFTER(gate.event));
    t_event second = t_launch(t_queue_new(), "core.set", RANGE(64), ARGS(data, 2), AFTER(first));
    EXPECT(t_event_waits_for(second, first));
    t_event third = t_memset(t_queue_new(), data, 3, AFTER(second));
    EXPECT_THAT(t_event_waits_for(second, first),
                "the second command's list lost the first once a third depended on it");
    EXPECT(t_event_waits_for(third, second));
    EXPECT(!t_event_waits_for(third, first));
    t_gate_open(gate);
  }
}

CASE(plain_waits, RULE(event_wait),
     "event::wait, on one event or a list, and queue::wait block until the work is done") {
  EACH_READER(reader) for (int way = 0; way < 3; ++way) {
    ROW("%s, %s", use_names[reader], (const char *[]){"one event", "a list", "the queue"}[way]);
    t_queue queue = t_queue_new();
    t_gate gate = t_gate_closed();
    reading read = read_by(reader, queue, grid_new(), AFTER(gate.event));
    t_gate_open_later(gate);
    if (way == 2)
      t_finish_only(queue);
    else
      t_wait_only(way ? AFTER(t_event_default(), read.event) : AFTER(read.event));
    EXPECT_EQ(t_event_status(read.event), T_COMPLETE);
    EXPECT_ARRAY(read.seen, int, read.expected);
  }
}

CASE(times_need_the_property, RULE(sycl_profiling_needs_property),
     "Asking for times is invalid unless the queue has enable_profiling") {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    t_event event = write_by(writer, t_queue_new(), grid_new(), NOW);
    t_wait(event);
    EXPECT_ERROR(T_ERR_INVALID, t_event_times(event));
  }
}

CASE(times_wait_for_the_end, RULE(sycl_profiling_blocks),
     "Asking for the times of a held command blocks until it has ended", NEEDS(T_PROFILING)) {
  EACH_WRITER(writer) {
    ROW("%s", use_names[writer]);
    t_gate gate = t_gate_closed();
    t_event event = write_by(writer, t_queue_with(T_PROFILED), grid_new(), AFTER(gate.event));
    t_gate_open_later(gate);
    t_times early = t_event_times(event);
    EXPECT(t_gate_is_open(gate));
    t_wait(event);
    EXPECT_EQ(early.end, t_event_times(event).end);
  }
}
