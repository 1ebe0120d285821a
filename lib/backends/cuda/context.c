// Contexts. The first is the device's primary context, which SYCL runtimes and CUDA's libraries
// use. While that one lives, each other is a context of its own, so that it shares nothing.
#include "driver.h"

#include <stdlib.h>

static atomic_bool primary_taken;

static t_error wrap(const cuda_context *draft, void **handle) {
  cuda_context *context = t_backend_calloc(1, sizeof *context);
  *context = *draft;
  context->references = 1;
  pthread_mutex_init(&context->lock, NULL);
  t_error error = cuda_gates_new(context);
  if (error)
    cuda_context_release(context);
  else
    *handle = context;
  return error;
}

t_error cuda_context_new(void *device, void **context) {
  cuda_context draft = {.device = t_cuda_device(device), .origin = CUDA_CREATED};
  if (atomic_exchange(&primary_taken, true)) {
    CUDA_DO(cuCtxCreate, &draft.native, 0, draft.device);
    CUDA_DO(cuCtxPopCurrent, &draft.native);
    return wrap(&draft, context);
  }
  draft.origin = CUDA_PRIMARY;
  t_error error = CUDA(cuDevicePrimaryCtxRetain, &draft.native, draft.device);
  primary_taken = !error;
  return error ? error : wrap(&draft, context);
}

t_error cuda_context_adopt(void *device, CUcontext native, void **context) {
  return wrap(&(cuda_context){.native = native, .device = t_cuda_device(device)}, context);
}

t_error cuda_context_trim(void *context) {
  CUDA_ENTER((cuda_context *)context);
  return cuda_stages_free(context);
}

static t_error empty(cuda_context *context) {
  CUDA_ENTER(context);
  // Host functions and waits that are still queued use the memory that goes next.
  PROPAGATE(cuda_result("cuCtxSynchronize", cuda_api.cuCtxSynchronize()));
  PROPAGATE(cuda_stages_free(context));
  PROPAGATE(cuda_gates_free(context));
  return context->epoch ? CUDA(cuEventDestroy, context->epoch) : T_OK;
}

t_error cuda_context_release(cuda_context *context) {
  if (--context->references)
    return T_OK;
  t_error error = empty(context);
  t_error ending = T_OK;
  if (context->origin == CUDA_CREATED) {
    ending = CUDA(cuCtxDestroy, context->native);
  } else if (context->origin == CUDA_PRIMARY) {
    ending = CUDA(cuDevicePrimaryCtxRelease, context->device);
    primary_taken = false;
  }
  pthread_mutex_destroy(&context->lock);
  free(context);
  return ending ? ending : error;
}
