// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions over no items. https://github.com/kokkos/kokkos/pull/3542
#include "forms.h"

// A launch with no items must still name a group that the device has.
static void require_group(void) {
  if (t_device()->max_group_size < GROUP)
    t_skip("the device has no groups of %d items", GROUP);
}

static void sweep(bool grouped, unsigned options) {
  if (grouped)
    require_group();
  t_queue queue = t_queue_new();
  words input = words_new(1, 1);
  FOR_FORMS(each) {
    if (each->grouped == grouped && (!options || has_identity(each)))
      form_run(each, queue, shape_of(each, 0), input, options);
  }
}

CASE(range_keeps_value, RULE(reduction_empty), "An empty range leaves the variable as it was") {
  sweep(false, 0);
}

CASE(range_gives_identity, RULE(reduction_empty),
     "An empty range with initialize_to_identity stores the identity") {
  sweep(false, T_INITIALIZE_TO_IDENTITY);
}

CASE(nd_range_keeps_value, RULE(reduction_empty),
     "An empty nd_range leaves the variable as it was") {
  sweep(true, 0);
}

CASE(nd_range_gives_identity, RULE(reduction_empty),
     "An empty nd_range with initialize_to_identity stores the identity") {
  sweep(true, T_INITIALIZE_TO_IDENTITY);
}

CASE(still_orders, RULE(reduction_order), "An empty reduction ends only after its dependency") {
  require_group();
  t_queue queue = t_queue_new(), other = t_queue_new();
  words input = words_new(1, 1);
  job work = job_new(form_named("reduce.nd_sum"));
  t_shape nothing = shape_of(work.form, 0);
  job_run(&work, queue, nothing, input, 0);
  t_gate gate = t_gate_closed();
  t_event filled = t_fill(other, work.variables[0], uint32_t, 5, AFTER(gate.event));
  t_event reduced =
      job_launch(&work, queue, nothing, input, T_INITIALIZE_TO_IDENTITY, AFTER(filled));
  EXPECT_HELD(reduced);
  t_gate_open(gate);
  t_wait(reduced);
  job_check(&work);
}
