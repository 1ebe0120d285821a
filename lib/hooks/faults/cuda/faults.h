// What the CUDA faults share. They run on real GPUs, so none may keep a gate shut, lengthen a loop
// in a kernel, or reach memory that the call was not given, beyond a few bytes.
#ifndef SYCLIT_HOOKS_FAULTS_CUDA_H
#define SYCLIT_HOOKS_FAULTS_CUDA_H

#include "hooks/cuda/call.h"
#include "hooks/faults/define.h"

#define FAULT_API "cuda"
typedef struct faulty_call {
  cuda_call call;
  CUresult code;
  bool answered;
} faulty_call;

// The arguments of the call, which must be this one.
#define IN(name) (&call->call.name)

// Passes a call to the driver through the faults that are armed.
CUresult hooks_cuda_forward_with_faults(const cuda_call *call);

static inline void pass_on(faulty_call *call) {
  call->answered = true;
  call->code = hooks_cuda_forward(&call->call);
}

static inline void answer(faulty_call *call, CUresult code) {
  call->answered = true;
  call->code = code;
}

#endif
