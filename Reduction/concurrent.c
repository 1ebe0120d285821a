// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions that nothing orders, each into its own variable.
#include "forms.h"

enum { ITEMS = 201 * GROUP, JOBS = 48 };

static const form *form_number(size_t number) {
  const char *const kernels[] = {"reduce.sum", "reduce.nd_product", "reduce.pair"};
  return form_named(kernels[number % T_COUNT(kernels)]);
}

static t_shape shape_number(const form *of, size_t number) {
  return shape_of(of, ITEMS - number % 100 * GROUP);
}

static void release_together(const t_queue *queues, size_t queue_count) {
  // A runtime may order all commands that read one buffer, so each job has its own input.
  words inputs[JOBS];
  job jobs[JOBS];
  for (size_t i = 0; i < JOBS; ++i) {
    inputs[i] = words_new(ITEMS, (unsigned)i);
    jobs[i] = job_new(form_number(i));
    if (i < 3)
      job_run(&jobs[i], queues[0], shape_number(jobs[i].form, i), inputs[i], 0);
  }
  t_event done[JOBS];
  t_gate gate = t_gate_closed();
  for (size_t i = 0; i < JOBS; ++i)
    done[i] = job_launch(&jobs[i], queues[i % queue_count], shape_number(jobs[i].form, i),
                         inputs[i], 0, AFTER(gate.event));
  t_gate_open(gate);
  t_wait_all(AFTER_EACH(JOBS, done));
  for (size_t i = 0; i < JOBS; ++i) {
    t_row("job %zu, %s", i, jobs[i].form->kernel);
    job_check(&jobs[i]);
  }
}

CASE(one_queue, RULE(reduction_independent),
     "Reductions released together on one queue are right") {
  release_together((t_queue[]){t_queue_new()}, 1);
}

CASE(several_queues, RULE(reduction_independent),
     "Reductions released together on in-order queues of their own are right") {
  t_queue queues[4];
  for (size_t i = 0; i < T_COUNT(queues); ++i)
    queues[i] = t_queue_with(T_IN_ORDER);
  release_together(queues, T_COUNT(queues));
}

CASE(beside_a_held_one, RULE(reduction_independent),
     "Reductions that run while another is held leave its result, and their own, intact") {
  t_queue held_queue = t_queue_new(), queue = t_queue_new();
  words held_input = words_new(ITEMS, 1), input = words_new(ITEMS, 2);
  job held = job_new(form_number(0)), passing = job_new(form_number(0));
  job_run(&held, held_queue, RANGE(ITEMS), held_input, 0);
  t_gate gate = t_gate_closed();
  t_event late = job_launch(&held, held_queue, RANGE(ITEMS), held_input, 0, AFTER(gate.event));
  t_event last = job_launch(&passing, queue, RANGE(ITEMS), input, 0, NOW);
  last = job_launch(&passing, queue, RANGE(ITEMS - 1), input, 0, AFTER(last));
  EXPECT_HELD(late);
  t_gate_open(gate);
  t_wait_all(AFTER(late, last));
  job_check(&held);
  job_check(&passing);
}

static void reduce_on_thread(size_t index, void *shared_queue) {
  words input = words_new(ITEMS, (unsigned)index);
  job work = job_new(form_number(index / 2));
  for (size_t i = 0; i < 25; ++i)
    job_run(&work, shared_queue, shape_number(work.form, i + index), input, 0);
}

CASE(threads_on_one_queue, RULE(reduction_independent),
     "Threads that reduce through one queue each get their own results") {
  t_parallel(4, reduce_on_thread, t_queue_new());
}

CASE(threads_on_one_in_order_queue, RULE(reduction_independent),
     "The parts of several threads' reductions may interleave on an in-order queue") {
  t_parallel(4, reduce_on_thread, t_queue_with(T_IN_ORDER));
}
