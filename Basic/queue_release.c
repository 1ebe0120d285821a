// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Releasing an event, a queue or a buffer takes nothing from the commands that use it. OpenCL lets
// only events be released behind a closed gate, so a slow kernel keeps the others in use.
#include <syclit.h>

static t_event start_slow(t_queue queue, t_mem *flag) {
  if (!t_is_sycl() && t_device()->api == T_LEVEL_ZERO)
    t_inapplicable("Level Zero lets nothing be destroyed while the device uses it");
  *flag = t_upload((uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
  return t_launch(queue, "core.slow", RANGE(1), ARGS(*flag, 3000000U), NOW);
}

CASE(event, RULE(release_in_use), "A dependency outlasts the handle of its event") {
  t_queue first = t_queue_new(), second = t_queue_new(), third = t_queue_new();
  t_mem value = t_upload(&(int){0}, sizeof(int)), copy = t_device_array(int, 1);
  t_mem spare = t_device_array(int, 1);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(first, value, int, 5, AFTER(gate.event));
  t_event copied = t_copy(second, copy, value, AFTER(filled));
  t_release(filled);
  t_fill(third, spare, int, 0, NOW); // A recycled event would complete with this.
  EXPECT_HELD(copied);
  t_gate_open(gate);
  t_wait(copied);
  EXPECT_EACH(copy, int, 5);
}

CASE(queue, RULE(release_in_use), "A released queue finishes its commands, and their events work") {
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    ROW("queue flags %u", flags);
    t_queue queue = t_queue_with(flags), other = t_queue_new();
    t_mem flag, copy = t_device_array(uint32_t, 1), last = t_device_array(uint32_t, 1);
    t_event slow = start_slow(queue, &flag);
    t_event copied = t_copy(queue, copy, flag, AFTER(slow));
    t_release(queue);
    t_wait(t_copy(other, last, copy, AFTER(copied)));
    EXPECT_EQ(t_event_status(copied), T_COMPLETE);
    EXPECT_EACH(last, uint32_t, 1);
  }
}

// Only SYCL lets a queue be released behind a closed gate.
CASE(queue_does_not_block, RULE(queue_destructor), "Destroying a queue does not wait for its work",
     NEEDS(T_SYCL)) {
  for (unsigned flags = 0; flags <= T_IN_ORDER; flags += T_IN_ORDER) {
    ROW("queue flags %u", flags);
    t_queue queue = t_queue_with(flags);
    t_mem data = t_device_array(int, 64);
    t_gate gate = t_gate_of(T_GATE_HOST);
    t_event filled = t_fill(queue, data, int, 5, AFTER(gate.event));
    t_release(queue);
    EXPECT_HELD(filled);
    t_gate_open(gate);
    t_wait(filled);
    EXPECT_EACH(data, int, 5);
  }
}

CASE(buffer, RULE(release_in_use),
     "A released buffer keeps its data for the commands that read it") {
  enum { BYTES = 4096 };
  t_queue queue = t_queue_new();
  t_mem flag, source = t_alloc(T_BUFFER, BYTES), copy = t_alloc(T_BUFFER, BYTES);
  t_write_pattern(source, 1);
  t_event slow = start_slow(queue, &flag);
  t_event copied = t_copy(queue, copy, source, AFTER(slow));
  t_release(source);
  t_write_pattern(t_alloc(T_BUFFER, BYTES), 2); // It would get the storage, were that free.
  t_wait(copied);
  EXPECT_PATTERN(copy, 1, 0);
}

CASE(many_queues, RULE(release_in_use),
     "Each of many queues finishes its command, though released at once") {
  t_mem data = t_device_array(int, 70);
  t_event events[70];
  for (int i = 0; i < 70; ++i) {
    t_queue queue = t_queue_with(i % 2 ? T_IN_ORDER : 0);
    events[i] = t_fill(queue, t_elements(data, int, i, 1), int, 5, NOW);
    t_release(queue);
  }
  t_wait_all(AFTER_EACH(70, events));
  EXPECT_EACH(data, int, 5);
}
