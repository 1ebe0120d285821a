// OpenCL's own API, opened at run time: `cl->clFinish(queue)`.
#ifndef SYCLIT_OPENCL_H
#define SYCLIT_OPENCL_H

#include <syclit/check.h>
#include <syclit/opencl_api.h>

T_BEGIN_C

// The entry points of the ICD loader that the subject uses. Skips the case on another driver.
const t_opencl_api *t_opencl(void);

bool t_check_opencl(const char *text, cl_int actual, cl_int expected);
#define EXPECT_CL(expected, call) T_CHECK(t_check_opencl(#call, call, expected))
// Ends the case unless the call, or the code it stored, is CL_SUCCESS. Counts as no check.
void t_opencl_ok(const char *text, cl_int code);
#define CL_OK(call) (T_HERE, t_opencl_ok(#call, call))

T_END_C

#endif
