// Platforms that a test supplies.
#include "call.h"

#include <syclit/driver_calls.h>

static void *const *added;
static size_t added_count;

void hooks_add_opencl_platforms(void *const *platforms, size_t count) {
  added = platforms;
  added_count = count;
}

void hooks_opencl_list_added_platforms(opencl_call *call) {
  cl_uint real = 0;
  if (!added_count || hooks_opencl_next->clGetPlatformIDs(0, NULL, &real) != CL_SUCCESS)
    return;
  for (size_t i = 0; call->platforms_out && i < added_count && real + i < call->count; i++)
    call->platforms_out[real + i] = added[i];
  if (call->count_out)
    *call->count_out = real + added_count;
}
