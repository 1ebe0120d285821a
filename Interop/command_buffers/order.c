// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The order of a command buffer's commands, among themselves and beside those of its queue.
#include "recording.h"

// A driver that reads a kernel's arguments late would hide the order, so each digit has a kernel.
static cl_uint record_own_digit(place at, counter in, cl_uint digit) {
  in.launch.kernel = own_kernel(MAKE(clCloneKernel, in.launch.kernel));
  return record_digit(at, &in, digit);
}

static void *recording_of(cl_command_queue queue, counter in, cl_uint digits) {
  void *buffer = new_recording(queue, 0);
  for (cl_uint digit = 1; digit <= digits; ++digit)
    record_own_digit((place){.buffer = buffer}, in, digit);
  CL_OK(finalize(buffer));
  return buffer;
}

CASE(within, RULE(opencl_command_buffer),
     "Commands run in the order of an in-order queue, of their sync points, or of barriers") {
  static const char *const rows[] = {"in order", "sync points", "bare barriers", "listed barriers"};
  counter made = new_counter();
  for (size_t how = 0; how < T_COUNT(rows); ++how) {
    ROW("%s", rows[how]);
    cl_command_queue queue =
        recording_queue(the_context(), how ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    void *buffer = new_recording(queue, 0);
    // A long fill comes first, so that a launch which does not wait for it is overwritten.
    t_mem large = t_alloc(T_BUFFER, 8 << 20);
    cl_mem native = t_native_buffer(large);
    SET(made.launch.kernel, 0, cl_mem, native);
    request fill = {FILL_BUFFER, .to = native, .pattern = &(cl_uint){0}, .pattern_size = 4,
                    .size = 8 << 20};
    made.launch.offset = XYZ((2 << 20) - 1, 0, 0);
    cl_uint last = 0;
    CL_OK(record((place){buffer, .sync_point = &last}, &fill));
    for (cl_uint digit = 1; digit <= 9; ++digit) {
      const place plain = {.buffer = buffer},
                  after = {buffer, .waits = 1, .wait_list = &(cl_uint){last}};
      if (how >= 2)
        CL_OK(record(how == 2 ? plain : after, &(request){.kind = BARRIER}));
      last = record_own_digit(how == 1 ? after : plain, made, digit);
    }
    CL_OK(finalize(buffer));
    for (int turn = 0; turn < 3; ++turn) {
      replay(queue, buffer);
      EXPECT_EQ(t_element(large, cl_uint, (2 << 20) - 1), 123456789);
    }
  }
}

CASE(wait_list, RULE(opencl_command_buffer),
     "A command buffer waits for its events, and its own event for its commands") {
  counter made = new_counter();
  for (unsigned row = 0; row < 4; ++row) {
    cl_uint digits = row % 2 ? 0 : 1;
    ROW("%s, %s", row / 2 ? "out of order" : "in order", digits ? "a launch" : "no command");
    cl_command_queue queue =
        recording_queue(the_context(), row / 2 ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    void *buffer = recording_of(queue, made, digits);
    t_queue other = t_queue_new();
    replay(queue, buffer); // The kernel is compiled before the gate closes.
    t_gate gate = t_gate_closed();
    t_event filled = t_fill(other, made.number, cl_uint, 7, AFTER(gate.event));
    t_flush(other);
    cl_event before = t_native_event(filled), event = NULL;
    CL_OK(submit(0, NULL, buffer, 1, &before, &event));
    CL_OK(CL->clFlush(queue));
    t_event done = t_cl_keep(event);
    EXPECT_HELD(done);
    t_gate_open(gate);
    t_wait(done);
    t_wait(filled);
    EXPECT_NUMBER(made, digits ? 71 : 7);
    EXPECT_EQ(ANSWER(cl_command_type, EVENT, event, CL_EVENT_COMMAND_TYPE), COMMAND_COMMAND_BUFFER);
    EXPECT(ANSWER(cl_command_queue, EVENT, event, CL_EVENT_COMMAND_QUEUE) == queue);
  }
}

// The queue runs nothing until the gate opens.
static t_gate hold(cl_command_queue queue) {
  t_gate gate = t_gate_closed();
  CL_OK(CL->clEnqueueBarrierWithWaitList(queue, 1, &(cl_event){t_native_event(gate.event)}, NULL));
  return gate;
}

static void enqueue_digit(cl_command_queue queue, counter in, cl_uint digit) {
  SET(in.launch.kernel, 1, cl_uint, digit);
  CL_OK(CL->clEnqueueNDRangeKernel(queue, in.launch.kernel, 1, NULL, in.launch.global,
                                   in.launch.local, UNORDERED));
}

CASE(
    in_its_queue, RULE(opencl_command_buffer),
    "A command buffer keeps its place in the in-order queue that it is given, or else in its own") {
  for (int given = 0; given < 2; ++given) {
    ROW("%s", given ? "another queue" : "its own queue");
    counter made = new_counter();
    cl_command_queue own = recording_queue(the_context(), 0);
    cl_command_queue queue = given ? recording_queue(the_context(), 0) : own;
    void *buffer = recording_of(own, made, 2);
    t_gate gate = hold(queue);
    enqueue_digit(queue, made, 8);
    CL_OK(submit(given, given ? &queue : NULL, buffer, UNORDERED));
    enqueue_digit(queue, made, 9);
    t_gate_open(gate);
    CL_OK(CL->clFinish(queue));
    EXPECT_NUMBER(made, 8129);
  }
}

CASE(while_pending, RULE(opencl_command_buffer),
     "A pending command buffer is enqueued again only if it was made for that, and outlasts its "
     "release") {
  for (cl_bitfield flags = 0; flags <= SIMULTANEOUS_USE; ++flags) {
    ROW("%s use", flags ? "simultaneous" : "sequential");
    counter made = new_counter();
    cl_command_queue queue = recording_queue(the_context(), 0);
    t_scope scope = t_scope_begin();
    void *buffer = new_recording(queue, flags);
    record_digit((place){.buffer = buffer}, &made, 1);
    CL_OK(finalize(buffer));
    t_gate gate = hold(queue);
    CL_OK(submit(0, NULL, buffer, UNORDERED));
    EXPECT_EQ(state_of(buffer), PENDING);
    EXPECT_CL(flags ? CL_SUCCESS : CL_INVALID_OPERATION, submit(0, NULL, buffer, UNORDERED));
    t_gate_open(gate);
    t_scope_end(scope);
    CL_OK(CL->clFinish(queue));
    EXPECT_NUMBER(made, flags ? 11 : 1);
  }
}

CASE(after_a_wait, RULE(opencl_command_buffer),
     "A command buffer may be enqueued again as soon as a wait for it has ended") {
  counter made = new_counter();
  void *buffer = recording_of(recording_queue(the_context(), 0), made, 1);
  for (int turn = 0; turn < 200; ++turn) {
    cl_event event = NULL;
    if (!EXPECT_CL(CL_SUCCESS, submit(0, NULL, buffer, 0, NULL, &event)))
      return;
    CL_OK(CL->clWaitForEvents(1, &event));
    release_event(event);
  }
}
