// What the harness needs of the CUDA backend, to give tests CUDA's own API.
#ifndef SYCLIT_BACKENDS_CUDA_PUBLIC_H
#define SYCLIT_BACKENDS_CUDA_PUBLIC_H

#include <syclit/cuda_calls.h>
#include <syclit/types.h>

// Filled by cuda_load, which may be called any number of times.
extern t_cuda_api cuda_api;
t_error cuda_load(void);
// Records a failure of `call` and gives its class.
t_error cuda_result(const char *call, CUresult code);
// Pops the current context, if `entered` says that it was pushed.
void cuda_leave(const t_error *entered);

#endif
