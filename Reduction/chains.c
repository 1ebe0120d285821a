// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reductions that build on one another, with no wait on the host between them.
#include "forms.h"

enum { ITEMS = 21 * GROUP, LINKS = 40 };

// Every seventh link starts afresh, so the result depends on the order.
static void chain(t_queue first, t_queue second, bool by_events) {
  words input = words_new(ITEMS, 1);
  job work = job_new(form_named("reduce.sum"));
  const form *links[] = {work.form, form_named("reduce.nd_product"), form_named("reduce.nd_sum")};
  t_event last = NULL;
  for (size_t i = 0; i < LINKS; ++i) {
    work.form = links[i % T_COUNT(links)];
    last = job_launch(&work, i % 2 ? second : first, shape_of(work.form, (i % 21 + 1) * GROUP),
                      input, i % 7 == 6 ? T_INITIALIZE_TO_IDENTITY : 0,
                      by_events && last ? AFTER(last) : NOW);
  }
  if (by_events)
    t_wait(last);
  else
    t_finish(first);
  job_check(&work);
}

CASE(by_events, RULE(reduction_order), "Reductions joined by events update one variable in turn") {
  chain(t_queue_new(), t_queue_new(), true);
}

CASE(in_order, RULE(reduction_order), "An in-order queue's reductions update a variable in turn") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  chain(queue, queue, false);
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1525
CASE(without_events, RULE(reduction_order), "Reductions that return no event keep their order") {
  t_queue queue = t_queue_with(T_IN_ORDER | T_NO_EVENTS);
  chain(queue, queue, false);
}

CASE(results_become_input, RULE(reduction_order), "A reduction may sum the results of others",
     NEEDS(T_USM_DEVICE)) {
  enum { ROWS = 9 };
  t_queue queue = t_queue_new();
  words input = words_new((size_t)ROWS * ITEMS, 1);
  t_mem sums = t_array(T_DEVICE, uint32_t, ROWS), total = t_array(T_DEVICE, uint32_t, 1);
  t_event rows[ROWS];
  for (size_t row = 0; row < ROWS; ++row)
    rows[row] = t_launch(queue, "reduce.sum", RANGE(ITEMS),
                         ARGS(INTO_FRESH(t_elements(sums, uint32_t, row, 1)),
                              t_elements(input.device, uint32_t, row * ITEMS, ITEMS)),
                         NOW);
  t_wait(t_launch(queue, "reduce.sum", RANGE(ROWS), ARGS(INTO_FRESH(total), sums),
                  AFTER_EACH(ROWS, rows)));
  uint32_t expected = 0;
  for (size_t i = 0; i < (size_t)ROWS * ITEMS; ++i)
    expected += input.host[i];
  EXPECT_EACH(total, uint32_t, expected);
}

CASE(long_run, RULE(reduction_value), "A thousand reductions of changing size each count once") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  words input = words_new(ITEMS, 1);
  job work = job_new(form_named("reduce.sum"));
  for (size_t i = 1; i <= 1000; ++i) {
    t_event reduced = job_launch(&work, queue, RANGE(i * 389 % ITEMS + 1), input, 0, NOW);
    if (i % 50 == 0) {
      t_row("after %zu", i);
      t_wait(reduced);
      job_check(&work);
    }
  }
}
