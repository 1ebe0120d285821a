// A tracer can be made only once the loader is initialised, so we stand in front of the two calls
// that do that, whether linked or looked up. A process that makes neither pays for one setenv.
#include "hooks/core.h"
#include "hooks/dlsym.h"
#include "tracer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/level_zero_calls.h>

static void *theirs(const char *name) { return hooks_loaded_symbol(T_LEVEL_ZERO_LIBRARY, name); }

static ze_result_t initialised(ze_result_t code) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (hooks_level_zero_dlsym && code == ZE_RESULT_SUCCESS)
    pthread_once(&once, hooks_level_zero_trace);
  return code;
}

ze_result_t zeInit(ze_init_flags_t flags) {
  __typeof__(zeInit) *init = (__typeof__(zeInit) *)theirs("zeInit");
  return init ? initialised(init(flags)) : ZE_RESULT_ERROR_UNINITIALIZED;
}

// Newer than the oldest headers that we build with, so it has another name in C.
ze_result_t hooks_init_drivers(uint32_t *count, void *drivers,
                               void *types) __asm__("zeInitDrivers");
ze_result_t hooks_init_drivers(uint32_t *count, void *drivers, void *types) {
  __typeof__(hooks_init_drivers) *init = (__typeof__(hooks_init_drivers) *)theirs("zeInitDrivers");
  return init ? initialised(init(count, drivers, types)) : ZE_RESULT_ERROR_UNINITIALIZED;
}

static void *look_up_symbol(void *library, const char *symbol) {
  void *ours = strcmp(symbol, "zeInit") == 0          ? (void *)zeInit
               : strcmp(symbol, "zeInitDrivers") == 0 ? (void *)hooks_init_drivers
                                                      : NULL;
  // In this order, so that dlerror speaks of the caller's own look-up.
  const void *replaced = ours ? theirs(symbol) : NULL;
  void *found = hooks_real_dlsym()(library, symbol);
  return found && found == replaced ? ours : found;
}

HOOKS_API(level_zero) {
  setenv("ZE_ENABLE_TRACING_LAYER", "1", 1);
  hooks_level_zero_dlsym = look_up_symbol;
}
