// Each route from a program to its kernel's result.
#include "programs.h"

static const char *const program_names[] = {
    "plain", "specialization constant", "bfloat16", "math library", "assertion", "device_global"};

typedef enum route { IMPLICIT, BUILT, LINKED, EXECUTABLE, ROUTE_COUNT } route;
static const char *const route_names[] = {"no bundle", "build", "compile and link",
                                          "an executable bundle"};

static inline bundle input_of(devices on, unsigned programs, int value) {
  if (!CALL(has_bundle, T_INPUT, on, programs))
    t_skip("the device has no online compiler for these kernels");
  bundle input = CALL(get_bundle, T_INPUT, on, programs);
  CALL(set_constant, input, value);
  return input;
}

// A CONSTANT from an executable bundle has its default value, which is -1.
static inline bundle bundle_by(route by, devices on, unsigned programs, int value) {
  if (by == IMPLICIT)
    return NULL;
  if (by == EXECUTABLE)
    return CALL(get_bundle, T_EXECUTABLE, on, programs);
  bundle input = input_of(on, programs, value);
  if (by == BUILT)
    return CALL(advance_bundle, T_BUILD, on, input, NULL);
  return CALL(advance_bundle, T_LINK, on, CALL(advance_bundle, T_COMPILE, on, input, NULL), NULL);
}

static inline void expect_result(t_queue queue, bundle from, program kind, int value) {
  t_mem result = t_upload(&(float){-100}, sizeof(float));
  t_wait(CALL(run_program, queue, from, kind, value, t_pointer(result)));
  EXPECT_EACH(result, float, value + 0.5F + 16.0F * kind);
}

static inline void expect_program(t_queue queue, program kind, route by, int value) {
  bundle from = bundle_by(by, NULL, ONLY(kind), value);
  expect_result(queue, from, kind, kind == CONSTANT && by == EXECUTABLE ? -1 : value);
}
