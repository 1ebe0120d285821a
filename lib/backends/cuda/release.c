// The end of each kind of object.
#include "driver.h"

#include <stdlib.h>

static t_error free_memory(const cuda_memory *memory) {
  if (memory->kind == T_HOST)
    return CUDA(cuMemFreeHost, memory->object.native);
  return CUDA(cuMemFree, t_cuda_address(memory->object.native));
}

static t_error destroy_native(t_object_kind kind, cuda_object *object) {
  CUDA_ENTER(object->context);
  if (kind == T_OBJECT_QUEUE)
    return CUDA(cuStreamDestroy, object->native);
  if (kind != T_OBJECT_EVENT)
    PROPAGATE(cuda_outwait_gates());
  if (kind == T_OBJECT_MEMORY)
    return free_memory((cuda_memory *)object);
  if (kind == T_OBJECT_MODULE)
    return CUDA(cuModuleUnload, object->native);
  if (((cuda_event *)object)->start)
    CUDA_DO(cuEventDestroy, ((cuda_event *)object)->start);
  return CUDA(cuEventDestroy, object->native);
}

t_error cuda_release_object(t_object_kind kind, void *handle) {
  if (kind == T_OBJECT_DEVICE)
    return T_OK;
  if (kind == T_OBJECT_CONTEXT)
    return cuda_context_release(handle);
  if (kind == T_OBJECT_KERNEL) {
    cuda_kernel *kernel = handle;
    handle = kernel->module;
    kind = T_OBJECT_MODULE;
    free(kernel->parameter_sizes);
    free(kernel);
  }
  if (kind == T_OBJECT_MODULE && --((cuda_module *)handle)->references)
    return T_OK;

  cuda_object *object = handle;
  t_error error = T_OK;
  if (kind == T_OBJECT_EVENT && ((cuda_event *)object)->gate_word)
    cuda_gate_retire(handle);
  else if (!object->adopted)
    error = destroy_native(kind, object);
  if (kind == T_OBJECT_QUEUE)
    pthread_mutex_destroy(&((cuda_queue *)object)->lock);
  t_error ending = cuda_context_release(object->context);
  free(object);
  return ending ? ending : error;
}
