#include "faults.h"

CUresult hooks_cuda_forward_with_faults(const cuda_call *call) {
  if (!hooks_faults_armed())
    return hooks_cuda_forward(call);
  faulty_call faulty = {.call = *call};
  hooks_faults_run(FAULT_API, HOOKS_BEFORE, call->id, &faulty);
  if (!faulty.answered)
    pass_on(&faulty);
  hooks_phase phase = faulty.code ? HOOKS_AFTER_ERROR : HOOKS_AFTER_SUCCESS;
  hooks_faults_run(FAULT_API, phase, call->id, &faulty);
  return faulty.code;
}
