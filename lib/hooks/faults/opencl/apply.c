// Takes an OpenCL call through the faults that are armed.
#include "faults.h"

const char hooks_opencl_api[] = "opencl";

static bool listed(const opencl_id *calls, opencl_id id) {
  if (*calls == ANY_CALL)
    return true;
  while (*calls != OPENCL_NO_CALL && *calls != id)
    calls++;
  return *calls == id;
}

static void run_phase(opencl_call *call, opencl_phase phase) {
  for (hooks_fault_row *row = hooks_faults_armed(); row; row = row->next) {
    const opencl_action *action = row->action;
    if (row->api == hooks_opencl_api && action->phase == phase && listed(action->calls, call->id))
      action->run(call, row);
  }
}

void hooks_opencl_forward_with_faults(opencl_call *call) {
  run_phase(call, PHASE_BEFORE);
  if (!call->answered)
    hooks_opencl_forward(call);
  run_phase(call, call->code == CL_SUCCESS ? PHASE_SUCCESS : PHASE_ERROR);
}
