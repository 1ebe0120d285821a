#include "faults.h"

#include <stdatomic.h>

CUresult hooks_cuda_forward_with_faults(const cuda_call *call) {
  // A fault may ask the driver what is pending, and that question would spoil a stream's capture.
  static atomic_bool has_captured;
  if (call->id == ID_cuStreamBeginCapture)
    has_captured = true;
  if (!hooks_faults_armed() || has_captured)
    return hooks_cuda_forward(call);
  faulty_call faulty = {.call = *call};
  hooks_faults_run(FAULT_API, HOOKS_BEFORE, call->id, &faulty);
  if (!faulty.answered)
    pass_on(&faulty);
  hooks_phase phase = faulty.code ? HOOKS_AFTER_ERROR : HOOKS_AFTER_SUCCESS;
  hooks_faults_run(FAULT_API, phase, call->id, &faulty);
  return faulty.code;
}
