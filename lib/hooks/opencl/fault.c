#include "call.h"

void hooks_opencl_forward_with_faults(opencl_call *call) { hooks_opencl_forward(call); }
