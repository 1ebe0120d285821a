// syclit/cuda.h: CUDA's own API as tests use it.
#include "driver.h"

#include <syclit/case.h>
#include <syclit/native.h>

const t_cuda_api *t_cuda(void) {
  if (t_device()->api != T_CUDA)
    t_skip("the device's driver is not CUDA");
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

bool t_check_cuda(const char *text, CUresult actual, CUresult expected) {
  return t_check(actual == expected, "%s gave %s, expected %s", text, t_cuda_error_name(actual),
                 t_cuda_error_name(expected));
}

void t_cuda_ok(const char *text, CUresult code) {
  if (code != CUDA_SUCCESS && !t_check_cuda(text, code, CUDA_SUCCESS))
    t_stop();
}
