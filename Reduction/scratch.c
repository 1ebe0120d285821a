// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What reductions cost in device memory and in waits. pool_reuse.c checks that memory is reused.
#include "forms.h"

enum { ITEMS = 201 * GROUP };

static const char *const kernels[] = {"reduce.sum", "reduce.nd_product"};

CASE(small_beside_input, RULE(reduction_scratch_bounded),
     "A reduction over 4 MB takes less than a quarter of that in scratch memory") {
  enum { MANY = 20400 * GROUP };
  t_queue queue = t_queue_new();
  words input = words_new(MANY, 1);
  for (size_t k = 0; k < T_COUNT(kernels); ++k) {
    ROW("%s", kernels[k]);
    job work = job_new(form_named(kernels[k]));
    t_counts begin = t_count_begin();
    t_wait(job_launch(&work, queue, shape_of(work.form, MANY), input, 0, NOW));
    EXPECT_LT(4 * t_count_since(begin).bytes, input.device.size);
    job_check(&work);
  }
}

// https://github.com/intel/llvm/pull/5653
CASE(does_not_pile_up, RULE(reduction_scratch_bounded),
     "After 200 reductions, each waited for, no more than a few blocks are still held") {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  for (size_t k = 0; k < T_COUNT(kernels); ++k) {
    ROW("%s", kernels[k]);
    job work = job_new(form_named(kernels[k]));
    t_counts begin = t_count_begin();
    for (size_t i = 0; i < 200; ++i)
      t_wait(job_launch(&work, queue, shape_of(work.form, ITEMS), input, i % 2, NOW));
    t_finish(queue);
    t_counts counts = t_count_since(begin);
    EXPECT_LE(counts.allocations, counts.frees + 16);
    job_check(&work);
  }
}

CASE(stale_scratch_is_ignored, RULE(reduction_independent),
     "What a larger reduction of another operator left in scratch memory never counts") {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  for (size_t groups = 2; groups < 40; groups += 9)
    for (size_t k = 0; k < T_COUNT(kernels); ++k) {
      const form *large = form_named(kernels[k]), *small = form_named(kernels[1 - k]);
      form_run(large, queue, shape_of(large, ITEMS), input, 0);
      form_run(small, queue, shape_of(small, groups * GROUP), input, 0);
    }
}

CASE(submission_never_waits, RULE(reduction_asynchronous),
     "Reductions that outgrow all scratch memory are submitted while a gate holds the first") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  words input = words_new(ITEMS, 1);
  job jobs[T_COUNT(kernels)];
  for (size_t k = 0; k < T_COUNT(kernels); ++k) {
    jobs[k] = job_new(form_named(kernels[k]));
    job_run(&jobs[k], queue, shape_of(jobs[k].form, ITEMS), input, 0);
  }
  t_gate gate = t_gate_closed();
  for (size_t groups = 1; groups <= 201; groups += 10)
    for (size_t k = 0; k < T_COUNT(kernels); ++k)
      job_launch(&jobs[k], queue, shape_of(jobs[k].form, groups * GROUP), input, 0,
                 groups == 1 ? AFTER(gate.event) : NOW);
  EXPECT(!t_gate_is_open(gate));
  t_gate_open(gate);
  t_finish(queue);
  for (size_t k = 0; k < T_COUNT(kernels); ++k)
    job_check(&jobs[k]);
}

CASE(outlives_its_queue, RULE(reduction_order),
     "A reduction keeps its scratch memory when its queue is released before it ends") {
  t_queue queue = t_queue_new();
  words input = words_new(ITEMS, 1);
  job work = job_new(form_named("reduce.nd_product"));
  t_event reduced = job_launch(&work, queue, shape_of(work.form, ITEMS), input, 0, NOW);
  t_release(queue);
  t_wait(reduced);
  job_check(&work);
  job_run(&work, t_queue_new(), shape_of(work.form, ITEMS), input, 0);
}
