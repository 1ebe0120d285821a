// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// DPC++'s experimental printf, by the table that OpenCL's is held to.
#include "../../Interop/builtins/printing.h"
#include "print.h"

static void print(void *queue, int which, const printed_value *values, size_t count) {
  CALL(print_in_kernel, queue, which, values, count);
}

CASE(scalars, RULE(kernel_printf), "Each conversion of a scalar prints as in C99") {
  t_queue queue = t_queue_new();
  print(queue, -1, values_INT.at, 1); // Skips the case, and not each row, if there is no printf.
  check_print_calls(print, queue);
}
