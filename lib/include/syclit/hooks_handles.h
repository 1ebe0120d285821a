// The driver's handles, other than memory, that the process has been given and has not released.
#ifndef SYCLIT_HOOKS_HANDLES_H
#define SYCLIT_HOOKS_HANDLES_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// docs/guide/hooks.md says what each is on each API.
#define HOOKS_HANDLE_KINDS(X)                                                                      \
  X(HOOKS_CONTEXTS, "contexts")                                                                    \
  X(HOOKS_SUB_DEVICES, "sub-devices")                                                              \
  X(HOOKS_QUEUES, "queues")                                                                        \
  X(HOOKS_IN_ORDER_QUEUES, "in-order queues")                                                      \
  X(HOOKS_EVENTS, "events")                                                                        \
  X(HOOKS_POOLS, "pools")                                                                          \
  X(HOOKS_PROGRAMS, "programs")                                                                    \
  X(HOOKS_KERNELS, "kernels")                                                                      \
  X(HOOKS_BUILD_LOGS, "build logs")                                                                \
  X(HOOKS_VIEWS, "views of memory")                                                                \
  X(HOOKS_IMAGES, "images")                                                                        \
  X(HOOKS_SAMPLERS, "samplers")                                                                    \
  X(HOOKS_GRAPHS, "graphs")

#define HOOKS_KIND_ENUMERATOR(enumerator, name) enumerator,
typedef enum hooks_handle_kind {
  HOOKS_HANDLE_KINDS(HOOKS_KIND_ENUMERATOR) HOOKS_KIND_COUNT
} hooks_handle_kind;
#undef HOOKS_KIND_ENUMERATOR
const char *hooks_handle_kind_name(hooks_handle_kind kind);

typedef struct hooks_handles {
  uint64_t of[HOOKS_KIND_COUNT];
} hooks_handles;

// All the references that the process holds. A retained handle counts more than once.
hooks_handles hooks_references(void);

// Stands for this moment.
uint64_t hooks_handles_mark(void);
// The handles that were made after a mark and are still held, less those that are cached.
hooks_handles hooks_handles_since(uint64_t mark);
// Calls the handles made after a mark cached, if their kind's bit is in `kinds`. Gives the
// references to those that were not cached before.
hooks_handles hooks_handles_cached(uint64_t mark, unsigned kinds);

#ifdef __cplusplus
}
#endif

#endif
