// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Where a reduction variable may live.
#include "forms.h"

enum { ITEMS = 201 * GROUP };

// Runs the kernel over one group and over many, with and without the old value.
static void reduce_into(const char *kernel, t_mem variable, words input) {
  t_queue queue = t_queue_new();
  job work = {.form = form_named(kernel)};
  job_place(&work, 0, variable);
  for (unsigned options = 0; options <= T_INITIALIZE_TO_IDENTITY; ++options) {
    job_run(&work, queue, shape_of(work.form, GROUP), input, options);
    job_run(&work, queue, shape_of(work.form, ITEMS), input, options);
  }
}

static void reduce_into_usm(t_mem variable) {
  words input = words_new(ITEMS, 1);
  reduce_into("reduce.sum", variable, input);
  reduce_into("reduce.nd_sum", variable, input);
}

CASE(host_usm, RULE(reduction_value), "The host sees a result in host USM as soon as it has waited",
     NEEDS(T_USM_HOST)) {
  reduce_into_usm(t_guarded(T_HOST, sizeof(uint32_t)));
}

CASE(shared_usm, RULE(reduction_value), "The host sees a result in shared USM once it has waited",
     NEEDS(T_USM_SHARED)) {
  reduce_into_usm(t_guarded(T_SHARED, sizeof(uint32_t)));
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1273
CASE(inside_an_array, RULE(reduction_value), "A variable may be any one element of an allocation",
     NEEDS(T_USM_DEVICE)) {
  t_mem array = t_array(T_DEVICE, uint32_t, 7);
  t_write_pattern(array, 3);
  reduce_into_usm(t_elements(array, uint32_t, 3, 1));
  EXPECT_PATTERN(t_elements(array, uint32_t, 0, 3), 3, 0);
  EXPECT_PATTERN(t_elements(array, uint32_t, 4, 3), 3, 4 * sizeof(uint32_t));
}

CASE(inside_a_buffer, RULE(reduction_value),
     "A variable may be a sub-buffer, and the rest of its parent is left alone",
     NEEDS(T_SUB_BUFFERS)) {
  size_t start = t_device()->buffer_alignment;
  size_t end = start + sizeof(uint32_t);
  t_mem parent = t_alloc(T_BUFFER, end + start);
  t_write_pattern(parent, 3);
  words input = words_new(ITEMS, 1);
  reduce_into("reduce.sum_buffer", t_slice(parent, start, sizeof(uint32_t)), input);
  reduce_into("reduce.nd_sum_buffer", t_slice(parent, start, sizeof(uint32_t)), input);
  EXPECT_PATTERN(t_slice(parent, 0, start), 3, 0);
  EXPECT_PATTERN(t_slice(parent, end, start), 3, end);
}

CASE(input_in_a_buffer, RULE(reduction_value), "A reduction may read its input from a buffer") {
  words input = words_new(ITEMS, 1);
  input.device = t_array(T_BUFFER, uint32_t, ITEMS);
  t_write(input.device, input.host);
  reduce_into("reduce.sum_buffer", t_array(T_BUFFER, uint32_t, 1), input);
}
