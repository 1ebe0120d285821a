// syclit/opencl.h: OpenCL's own API as tests use it.
#include "backends/opencl/public.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"

#include <syclit/opencl.h>

const t_opencl_api *t_opencl(void) {
  if (subject.info.api != T_OPENCL)
    t_inapplicable("the driver is not OpenCL");
  succeeded("loading OpenCL", opencl_load());
  return &opencl;
}

bool t_check_opencl(const char *text, cl_int actual, cl_int expected) {
  return t_check(actual == expected, "%s: expected %s (%d), actual %s (%d)", text,
                 t_opencl_error_name(expected), expected, t_opencl_error_name(actual), actual);
}

void t_opencl_ok(const char *text, cl_int code) { succeeded(text, opencl_result("OpenCL", code)); }
