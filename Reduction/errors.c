// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions that must be refused. The variable keeps its value, and the queue goes on working.
#include "forms.h"

enum { ITEMS = 5 * GROUP };

static void check_unharmed(job *work, t_queue queue, words input) {
  t_finish(queue);
  job_check(work);
  job_run(work, queue, shape_of(work->form, ITEMS), input, 0);
}

// Only a SYCL runtime knows a reduction's type and operator on the host.
CASE(buffer_of_two, RULE(reduction_errors), "A buffer of two elements is no reduction variable",
     NEEDS(T_SYCL)) {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  t_mem two = t_array(T_BUFFER, uint32_t, 2);
  t_write_pattern(two, 2);
  EXPECT_ERROR(T_ERR_INVALID, t_launch(queue, "reduce.sum_buffer", RANGE(ITEMS),
                                       ARGS(INTO(two), input.device), NOW));
  t_finish(queue);
  EXPECT_PATTERN(two, 2, 0);
}

CASE(no_identity_to_initialise_to, RULE(reduction_errors),
     "initialize_to_identity is refused for an operator that has no identity", NEEDS(T_SYCL)) {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  job work = job_new(form_named("reduce.custom"));
  EXPECT_ERROR(T_ERR_INVALID, t_launch(queue, work.form->kernel, RANGE(ITEMS),
                                       ARGS(INTO_FRESH(work.variables[0]), input.device), NOW));
  check_unharmed(&work, queue, input);
}

// https://github.com/intel/llvm/issues/3565
CASE(group_does_not_divide, RULE(reduction_errors),
     "An nd_range that its group does not divide is refused, and initialises nothing") {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS + GROUP, 1);
  job work = job_new(form_named("reduce.nd_sum"));
  if (EXPECT_ERROR(T_ERR_ND_RANGE,
                   t_launch(queue, work.form->kernel, ND_RANGE(RANGE(ITEMS + 1), RANGE(GROUP)),
                            ARGS(INTO_FRESH(work.variables[0]), input.device), NOW)))
    check_unharmed(&work, queue, input);
}
