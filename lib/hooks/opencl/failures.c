// Which OpenCL calls hooks_fail_calls can fail, and with what.
#include "hooks/failures.h"
#include "call.h"

#include <string.h>

// Without these a program could not clean up, or would wait for ever, whatever its runtime did.
static bool is_spared(const opencl_call *call) {
  static const char *const words[] = {"Release", "Retain", "Free", "UserEvent", "FunctionAddress"};
  for (size_t i = 0; i < HOOKS_LENGTH(words); i++)
    if (strstr(call->entry_name, words[i]))
      return true;
  return false;
}

static cl_int own_error(const opencl_call *call) {
  switch (call->id) {
  case ID_clBuildProgram:
    return CL_BUILD_PROGRAM_FAILURE;
  case ID_clCompileProgram:
    return CL_COMPILE_PROGRAM_FAILURE;
  case ID_clLinkProgram:
    return CL_LINKER_NOT_AVAILABLE;
  case ID_clCreateContext:
    return CL_DEVICE_NOT_AVAILABLE;
  case ID_clCreateSubDevices:
    return CL_DEVICE_PARTITION_FAILED;
  case ID_clEnqueueMapBuffer:
    return CL_MAP_FAILURE;
  case ID_clWaitForEvents:
    return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  case ID_clCreateBuffer:
  case ID_clEnqueueNDRangeKernel:
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  default:
    return call->to_mem || call->from_mem ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
  }
}

bool hooks_opencl_fails(opencl_call *call) {
  if (!hooks_calls_may_fail() || is_spared(call))
    return false;
  cl_int code = hooks_call_fails(
      call->entry_name, (const int[]){CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY, own_error(call)});
  if (code == CL_SUCCESS)
    return false;
  // The work is still done, so that none is left running on memory that the caller then frees.
  if (call->id == ID_clFinish || call->id == ID_clWaitForEvents || call->id == ID_clFlush)
    call->invoke(call);
  call->code = code;
  return true;
}
