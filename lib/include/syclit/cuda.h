// CUDA's own Driver API, opened at run time: `cu->cuStreamSynchronize(stream)`.
//
// Our calls leave a thread's current context as they found it, so a test that calls CUDA starts
// with t_cuda_enter. A native task runs with no promise about the current context either.
#ifndef SYCLIT_CUDA_H
#define SYCLIT_CUDA_H

#include <syclit/check.h>
#include <syclit/cuda_calls.h>
#include <syclit/gate.h>

T_BEGIN_C

// The driver's entry points. Skips the case on another driver.
const t_cuda_api *t_cuda(void);
// The same, and the current context's CUcontext is this thread's until the scope ends. For the
// case's own thread.
const t_cuda_api *t_cuda_enter(void);
// A stream or an event of the test's own, in this thread's CUcontext, destroyed when the scope
// ends.
CUstream t_cuda_stream(unsigned flags);
CUevent t_cuda_event(unsigned flags);
// A closed gate that all later work of the stream waits for.
t_gate t_cuda_gate(CUstream stream);
// Records a new event in the stream, and adopts it.
t_event t_cuda_mark(CUstream stream);

#define CU_ADDRESS(mem) t_cuda_address(t_pointer(mem))

bool t_check_cuda(const char *text, CUresult actual, CUresult expected);
#define EXPECT_CU(expected, call) T_CHECK(t_check_cuda(#call, call, expected))
// Ends the case unless the call gives CUDA_SUCCESS. Counts as no check.
void t_cuda_ok(const char *text, CUresult code);
#define CU_OK(call) (T_HERE, t_cuda_ok(#call, call))

T_END_C

#endif
