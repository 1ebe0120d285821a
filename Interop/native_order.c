// REQUIRES: opencl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Native work and ours, ordered in both directions. Both sides read into the same host
// memory, which keeps the bytes of whichever ran last.
#include "opencl_query.h"

enum { BYTES = 4099 };

// Pattern 1 is in `ours`, pattern 2 in `theirs`, and pattern 3 on the host.
typedef struct stage {
  t_mem ours, host;
  cl_mem theirs;
  cl_command_queue queue;
} stage;

static stage set_up(void) {
  stage it = {.ours = t_alloc(t_device_kind(), BYTES), .host = t_alloc(T_PLAIN, BYTES)};
  t_write_pattern(it.ours, 1);
  t_write_pattern(it.host, 2);
  it.theirs = own_buffer(
      MAKE(clCreateBuffer, the_context(), CL_MEM_COPY_HOST_PTR, BYTES, t_pointer(it.host)));
  t_write_pattern(it.host, 3);
  it.queue = own_queue(MAKE(clCreateCommandQueue, the_context(), the_device(), 0));
  return it;
}

// From `theirs` to the host.
static t_event native_read(stage it, t_event after) {
  cl_event wait = t_native_event(after), done = NULL;
  CL_OK(CL->clEnqueueReadBuffer(it.queue, it.theirs, CL_FALSE, 0, BYTES, t_pointer(it.host), 1,
                                &wait, &done));
  CL_OK(CL->clFlush(it.queue));
  return t_adopt_event(own_event(done));
}

static void open_after_holding(t_gate gate, t_event last) {
  EXPECT_HELD(last);
  t_gate_open(gate);
  t_wait(last);
}

CASE(ours_after_native, RULE(opencl_order), "Our command waits for an adopted event") {
  stage it = set_up();
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  t_event read = native_read(it, gate.event);
  open_after_holding(gate, t_copy(queue, it.host, it.ours, AFTER(read)));
  EXPECT_PATTERN(it.host, 1, 0);
}

CASE(native_after_ours, RULE(opencl_order), "A native command waits for our event's handle") {
  stage it = set_up();
  t_queue queue = t_queue_new();
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  t_event copied = t_copy(queue, it.host, it.ours, AFTER(gate.event));
  open_after_holding(gate, native_read(it, copied));
  EXPECT_PATTERN(it.host, 2, 0);
}

CASE(one_queue_for_both, RULE(opencl_order),
     "Ours follows native work in an adopted in-order queue") {
  stage it = set_up();
  t_queue queue = t_adopt_queue(it.queue);
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  native_read(it, gate.event);
  open_after_holding(gate, t_copy(queue, it.host, it.ours, NOW));
  EXPECT_PATTERN(it.host, 1, 0);
}

CASE(waiting_for_adopted_event, RULE(opencl_order),
     "A wait on an adopted event is for native work") {
  stage it = set_up();
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  t_event read = native_read(it, gate.event);
  EXPECT_HELD(read);
  t_gate_open_later(gate);
  t_wait(read);
  EXPECT(t_gate_is_open(gate));
  EXPECT_EQ(t_event_status(read), T_COMPLETE);
  EXPECT_PATTERN(it.host, 2, 0);
}
