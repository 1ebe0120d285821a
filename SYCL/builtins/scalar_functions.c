// REQUIRES: sycl
// RUN: %{build} -fsycl-device-code-split=per_kernel -o %t.out
// RUN: %{run} %t.out
//
// SYCL's scalar built-in functions, in kernels and on the host, by the tables and references that
// OpenCL's are held to.
#include "../../Interop/builtins/references.h"
#include "evaluate.h"

FLOATING_TABLE(math, MATH_FUNCTIONS);
FLOATING_TABLE(common, COMMON_FUNCTIONS);
FLOATING_TABLE(relational, RELATIONAL_FUNCTIONS);
INTEGER_TABLE(integer, INTEGER_FUNCTIONS);

typedef struct target {
  t_queue queue;
  number_type type;
} target;

static void run(void *state, int which, void *data, size_t section, size_t items) {
  const target *of = state;
  CALL(evaluate, of->queue, of->type, which, data, section, items);
}

// The host has no queue, and halves there keep their subnormal numbers too.
static void check_table(t_queue queue, const function *table, number_type first, number_type last) {
  size_t before = table == common       ? T_COUNT(math) - 1
                  : table == relational ? T_COUNT(math) + T_COUNT(common) - 2
                                        : 0;
  for (number_type type = first; type <= last; ++type) {
    if (queue && (type == HALF || type == DOUBLE) && !t_has(type == HALF ? T_FP16 : T_FP64))
      continue;
    ROW("%s", types[type].name);
    evaluator on = {.run = run, .state = &(target){queue, type}};
    on.flushes[type] = queue && is_floating(type) && CALL(flushes_subnormals, type);
    run(on.state, -1, t_scratch(4 * sizeof(long[GROUP_ITEMS])), sizeof(long[GROUP_ITEMS]),
        GROUP_ITEMS); // A failed build costs one row.
    for (const function *row = table; row->name; ++row)
      if (exists_for(row, type)) {
        operation one = call_of(row, type, 1);
        IN_ROW ("%s", one.name)
          check_operation(&on, before + (row - table), &one);
      }
  }
}

// SYCL takes its bounds from the backend, and gives them only for OpenCL.
CASE(math, RULE(math_functions), "Each math function is within OpenCL's bound", NEEDS(T_OPENCL)) {
  require_mpfr();
  check_table(t_queue_new(), math, FLOAT, DOUBLE);
}

CASE(math_of_halves, RULE(sycl_math_accuracy),
     "Each math function of halves is within OpenCL's bound", NEEDS(T_FP16)) {
  require_mpfr();
  check_table(t_queue_new(), math, HALF, HALF);
}

CASE(math_elsewhere, RULE(sycl_math_accuracy),
     "On another backend too, each math function is within OpenCL's bound") {
  if (t_device()->api == T_OPENCL)
    t_inapplicable("the backend is OpenCL");
  require_mpfr();
  check_table(t_queue_new(), math, FLOAT, DOUBLE);
}

CASE(common, RULE(common_functions), "Each common function is within its bound") {
  check_table(t_queue_new(), common, HALF, DOUBLE);
}

CASE(relational, RULE(relational_functions),
     "Each relational function tells zeros, infinities and NaNs apart") {
  check_table(t_queue_new(), relational, HALF, DOUBLE);
}

CASE(integer, RULE(integer_functions), "Each integer function is exact for each type") {
  check_table(t_queue_new(), integer, CHAR, ULONG);
}

CASE(math_on_host, RULE(sycl_math_accuracy),
     "On the host, each math and common function is within OpenCL's bound") {
  require_mpfr();
  check_table(NULL, math, FLOAT, DOUBLE);
  check_table(NULL, common, FLOAT, DOUBLE);
}

CASE(relational_on_host, RULE(relational_functions),
     "On the host, each relational function is exact") {
  check_table(NULL, relational, HALF, DOUBLE);
}

CASE(integer_on_host, RULE(integer_functions), "On the host, each integer function is exact") {
  check_table(NULL, integer, CHAR, ULONG);
}
