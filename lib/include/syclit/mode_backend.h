// Modes, as the harness and the bridge share them. docs/reference/modes.md says what each one does.
// Tests have no need of this header. Valid as C and as C++.
#ifndef SYCLIT_MODE_BACKEND_H
#define SYCLIT_MODE_BACKEND_H

#include <syclit/backend.h>

#ifdef __cplusplus
extern "C" {
#endif

// In the order of a pair's name. A queue's flags hold its modes, above those of t_queue_flag.
#define T_MODES(X)                                                                                 \
  X(T_MODE_DEFAULT_CONTEXT, 8, "default_context")                                                  \
  X(T_MODE_SUB_DEVICE, 9, "sub_device")                                                            \
  X(T_MODE_DISK_CACHE, 10, "disk_cache")                                                           \
  X(T_MODE_PROFILED, 11, "profiled")                                                               \
  X(T_MODE_GRAPH, 12, "graph")                                                                     \
  X(T_MODE_TYPED_ACCESSORS, 13, "typed_accessors")                                                 \
  X(T_MODE_SHORTCUTS, 14, "shortcuts")                                                             \
  X(T_MODE_FREE_FUNCTIONS, 15, "free_functions")                                                   \
  X(T_MODE_KHR_FUNCTIONS, 16, "khr_functions")

#define T_MODE_ENUMERATOR(enumerator, bit, name) enumerator = 1 << (bit),
typedef enum t_mode { T_MODES(T_MODE_ENUMERATOR) } t_mode;

// Whether any operand or argument is a buffer.
static inline bool t_uses_buffer(const t_command *command) {
  bool found = command->to.kind == T_BUFFER || command->from.kind == T_BUFFER;
  for (size_t i = 0; i < command->args.count; ++i)
    found |= command->args.items[i].mem.kind == T_BUFFER;
  return found;
}

// The harness's. These modes have changed how something was done in the running case.
void t_mode_taken(unsigned modes);
// The mode has no way to do `what`, such as "a host task", which therefore goes the plain way.
void t_mode_declined(t_mode mode, const char *what);

// The bridge's. Gives the device that stands for `root` in these modes, or T_UNSUPPORTED if the
// runtime or the device lacks one of them.
t_error syclit_sycl_mode_device(unsigned modes, void *root, void **device);
// As context_new, but for the context that a queue has when it is given none.
t_error syclit_sycl_default_context(void *device, void **context);

#ifdef __cplusplus
}
#endif

#endif
