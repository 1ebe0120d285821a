// syclit/cuda.h: CUDA's own API as tests use it.
#include "backends/cuda/public.h"
#include "harness/check/check.h"

#include <syclit/cuda.h>

const t_cuda_api *t_cuda(void) {
  if (t_device()->api != T_CUDA)
    t_inapplicable("the device's driver is not CUDA");
  if (cuda_load() != T_OK)
    t_skip("%s did not load", T_CUDA_LIBRARY);
  return &cuda_api;
}

static void leave(void *data) {
  (void)data;
  cuda_leave(&(t_error){T_OK});
}

const t_cuda_api *t_cuda_enter(void) {
  const t_cuda_api *cu = t_cuda();
  t_cuda_ok("cuCtxPushCurrent", cu->cuCtxPushCurrent(t_native_context(t_context_current())));
  t_defer(leave, NULL);
  return cu;
}

static void destroy_stream(void *stream) {
  cuda_api.cuStreamSynchronize(stream);
  cuda_api.cuStreamDestroy(stream);
}

CUstream t_cuda_stream(unsigned flags) {
  CUstream stream = NULL;
  t_cuda_ok("cuStreamCreate", t_cuda()->cuStreamCreate(&stream, flags));
  t_defer(destroy_stream, stream);
  return stream;
}

static void destroy_event(void *event) { cuda_api.cuEventDestroy(event); }

CUevent t_cuda_event(unsigned flags) {
  CUevent event = NULL;
  t_cuda_ok("cuEventCreate", t_cuda()->cuEventCreate(&event, flags));
  t_defer(destroy_event, event);
  return event;
}

t_gate t_cuda_gate(CUstream stream) {
  t_queue queue = t_queue_new();
  // What waits for a host task has yet to reach the driver, so it has no CUDA event.
  t_gate gate = t_gate_of(T_GATE_NATIVE);
  CUevent opened = t_native_event(t_marker(queue, AFTER(gate.event)));
  t_cuda_ok("cuStreamWaitEvent", t_cuda()->cuStreamWaitEvent(stream, opened, 0));
  return gate;
}

t_event t_cuda_mark(CUstream stream) {
  CUevent event = t_cuda_event(CU_EVENT_DISABLE_TIMING);
  t_cuda_ok("cuEventRecord", cuda_api.cuEventRecord(event, stream));
  return t_adopt_event(event);
}

bool t_check_cuda(const char *text, CUresult actual, CUresult expected) {
  return t_check(actual == expected, "%s gave %s, expected %s", text, t_cuda_error_name(actual),
                 t_cuda_error_name(expected));
}

void t_cuda_ok(const char *text, CUresult code) { succeeded(text, cuda_result("CUDA", code)); }
