// OpenCL's entry points as a table, and the names of its codes.
#ifndef SYCLIT_OPENCL_API_H
#define SYCLIT_OPENCL_API_H

#include <syclit/opencl_calls.h>
#include <syclit/types.h>

#define T_OPENCL_FIELD(name) __typeof__(T_GLOBAL(name)) *name;
typedef struct t_opencl_api {
  T_OPENCL_CALLS(T_OPENCL_FIELD)
} t_opencl_api;
#undef T_OPENCL_FIELD

const char *t_opencl_error_name(cl_int code);

#endif
