// The end of each kind of object, once it has no owner.
#include "driver.h"

#include <stdlib.h>

static t_error destroy_native(zero_object *object) {
  if (object->kind == T_OBJECT_CONTEXT)
    PROPAGATE(zero_pools_destroy((zero_context *)object));
  if (object->adopted)
    return T_OK;
  switch (object->kind) {
  case T_OBJECT_CONTEXT:
    return ZERO(zeContextDestroy, object->native);
  case T_OBJECT_QUEUE:
    return ((zero_queue *)object)->regular ? ZERO(zeCommandQueueDestroy, object->native)
                                           : ZERO(zeCommandListDestroy, object->native);
  case T_OBJECT_EVENT:
    return zero_event_destroy((zero_event *)object);
  case T_OBJECT_MEMORY:
    return ZERO(zeMemFree, object->parent->native, object->native);
  case T_OBJECT_MODULE:
    return ZERO(zeModuleDestroy, object->native);
  default:
    return ZERO(zeKernelDestroy, object->native);
  }
}

t_error zero_drop(void *handle) {
  zero_object *object = handle;
  while (object && --object->owners == 0) {
    zero_object *parent = object->parent;
    t_error error = destroy_native(object);
    free(object);
    PROPAGATE(error);
    object = parent;
  }
  return T_OK;
}
