// Handles that are never destroyed.
#include "faults.h"

#define NEVER_DESTROYED(name, object, called)                                                      \
  FAULT(cuda_##name##_never_destroyed, leak, "Destroying " object " does nothing", ON(called)) {   \
    WHEN(true);                                                                                    \
    answer(call, CUDA_SUCCESS);                                                                    \
  }
// clang-format off
NEVER_DESTROYED(streams, "a stream", cuStreamDestroy)
NEVER_DESTROYED(events, "an event", cuEventDestroy)
// clang-format on
