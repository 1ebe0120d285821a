// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A runtime may make several commands of one reduction, and different ones for each kernel. All of
// them must wait for what the reduction waits for, and its event must cover the last.
#include "forms.h"

enum { ITEMS = 201 * GROUP };

// Runs the job once, so that nothing is compiled or allocated for the first time behind a gate.
static job job_warmed(const form *of, t_queue queue, words input) {
  job work = job_new(of);
  job_run(&work, queue, shape_of(of, ITEMS), input, 0);
  return work;
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1741
CASE(waits_for_its_input, RULE(reduction_order), "A reduction reads what its dependency wrote") {
  t_queue queue = t_queue_new(), other = t_queue_new();
  words fresh = words_new(ITEMS, 2);
  FOR_FORMS(each) {
    ROW("%s", each->kernel);
    words input = words_new(ITEMS, 1);
    job work = job_warmed(each, queue, input);
    t_gate gate = t_gate_closed();
    t_event copied = t_copy(other, input.device, fresh.device, AFTER(gate.event));
    input.host = fresh.host;
    t_event reduced = job_launch(&work, queue, shape_of(each, ITEMS), input, 0, AFTER(copied));
    EXPECT_HELD(reduced);
    t_gate_open(gate);
    t_wait(reduced);
    job_check(&work);
  }
}

static void reduce_after_held_fill(unsigned options) {
  t_queue queue = t_queue_new(), other = t_queue_new();
  words input = words_new(ITEMS, 1);
  FOR_FORMS(each) {
    if (options && !has_identity(each))
      continue;
    ROW("%s", each->kernel);
    job work = job_warmed(each, queue, input);
    t_gate gate = t_gate_closed();
    t_event filled = t_fill(other, work.variables[0], uint32_t, 77, AFTER(gate.event));
    work.expected[0] = 77;
    t_event reduced =
        job_launch(&work, queue, shape_of(each, ITEMS), input, options, AFTER(filled));
    EXPECT_HELD(reduced);
    t_gate_open(gate);
    t_wait(reduced);
    job_check(&work);
  }
}

CASE(reads_old_value_late, RULE(reduction_order),
     "The old value is the one after the dependencies, not the one at submission") {
  reduce_after_held_fill(0);
}

CASE(initialises_late, RULE(reduction_order),
     "initialize_to_identity takes effect after the dependencies, not at submission") {
  reduce_after_held_fill(T_INITIALIZE_TO_IDENTITY);
}

CASE(dependant_sees_result, RULE(reduction_order),
     "A command of another queue that depends on a reduction sees the final value") {
  t_queue queue = t_queue_new(), other = t_queue_new();
  words input = words_new(ITEMS, 1);
  FOR_FORMS(each) {
    ROW("%s", each->kernel);
    job work = job_warmed(each, queue, input);
    t_mem copy = t_array(work.variables[0].kind, uint32_t, 1);
    t_gate gate = t_gate_closed();
    t_event reduced = job_launch(&work, queue, shape_of(each, ITEMS), input, 0, AFTER(gate.event));
    t_event copied = t_copy(other, copy, work.variables[0], AFTER(reduced));
    EXPECT_HELD(copied);
    t_gate_open(gate);
    t_wait(copied);
    EXPECT_EACH(copy, uint32_t, work.expected[0]);
  }
}

CASE(in_order_queue, RULE(reduction_order),
     "On an in-order queue a reduction stays between its neighbours, with no events") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  words input = words_new(ITEMS, 1);
  FOR_FORMS(each) {
    ROW("%s", each->kernel);
    job work = job_warmed(each, queue, input);
    t_mem copy = t_array(work.variables[0].kind, uint32_t, 1);
    t_gate gate = t_gate_closed();
    t_memset(queue, work.variables[0], 7, AFTER(gate.event));
    work.expected[0] = 0x07070707;
    job_launch(&work, queue, shape_of(each, ITEMS), input, 0, NOW);
    t_event copied = t_copy(queue, copy, work.variables[0], NOW);
    EXPECT_HELD(copied);
    t_gate_open(gate);
    t_wait(copied);
    EXPECT_EACH(copy, uint32_t, work.expected[0]);
  }
}

CASE(queue_wait_covers_all, RULE(reduction_order), "A queue's wait covers all of each reduction") {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  FOR_FORMS(each) {
    ROW("%s", each->kernel);
    job work = job_warmed(each, queue, input);
    t_gate gate = t_gate_closed();
    t_event reduced = job_launch(&work, queue, shape_of(each, ITEMS), input, 0, AFTER(gate.event));
    t_gate_open_later(gate);
    t_finish(queue);
    EXPECT_EQ(t_event_status(reduced), T_COMPLETE);
    job_check(&work);
  }
}
