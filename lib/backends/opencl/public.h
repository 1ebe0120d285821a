// What the harness needs of the OpenCL backend, to give tests OpenCL's own API.
#ifndef SYCLIT_BACKENDS_OPENCL_PUBLIC_H
#define SYCLIT_BACKENDS_OPENCL_PUBLIC_H

#include <syclit/opencl_api.h>
#include <syclit/types.h>

extern t_opencl_api opencl;
t_error opencl_load(void);
// T_OK for CL_SUCCESS; otherwise records the code and the call's name.
t_error opencl_result(const char *call, cl_int code);
// 12 for OpenCL 1.2, and so on.
t_error opencl_device_version(cl_device_id id, int *version);

#endif
