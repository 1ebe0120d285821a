// A library that uses SYCL as an application does, with no help from the harness. A bare process
// loads it, so that it is the first and the last there to use the runtime.
#ifndef SYCLIT_SYCL_PROCESS_APPLICATION_H
#define SYCLIT_SYCL_PROCESS_APPLICATION_H

#include "plugin.h"

#include <limits.h>
#include <stdio.h>

// The place of the device under test in device::get_devices().
size_t tested_device_index(void);

T_BEGIN_C

// Where objects wait for the end of the process.
#define HOLDERS(X)                                                                                 \
  X(EARLY_STATIC, "a static made before any SYCL call")                                            \
  X(LATE_STATIC, "a static made after the first")                                                  \
  X(MAIN_THREAD_LOCAL, "a thread-local of the main thread")                                        \
  X(OTHER_THREAD_LOCAL, "a thread-local of a thread that ends")                                    \
  X(UNLOAD_FUNCTION, "a library's destructor function")                                            \
  X(NOWHERE, "memory that is never released")
typedef enum holder { HOLDERS(T_FIRST_ENUMERATOR) } holder;

// What is held, beside a queue. The destructor frees USM; for LAST_WORK, it first copies to and
// from it.
#define HOLDINGS(X)                                                                                \
  X(USM, "USM")                                                                                    \
  X(OWN_CONTEXT, "a context")                                                                      \
  X(SUB_DEVICES, "sub-devices")                                                                    \
  X(BUFFER, "a buffer")                                                                            \
  X(EVENTS, "events")                                                                              \
  X(BUILT_KERNEL, "a kernel and its bundle")                                                       \
  X(HOST_BUFFER, "a buffer over host memory")                                                      \
  X(LAST_WORK, "work for its destructor")
typedef enum holding { HOLDINGS(T_FIRST_ENUMERATOR) HOLDING_COUNT } holding;

typedef enum ending {
  RETURNS,
  EXITS_DURING_COPY,
  EXITS_DURING_KERNEL,
  EXITS_DURING_HOST_TASK,
  EXITS_WITH_WORK_HELD, // By a host accessor.
  EXITS_BESIDE_THREAD,  // That thread has submitted work, and sleeps.
  EXITS_IN_THREAD,
  EXITS_IN_HOST_TASK,
  EXITS_IN_ASYNC_HANDLER,
  EXITS_IN_DRIVER, // `arm` is called, and then a first kernel is launched and waited for.
} ending;

typedef struct life {
  size_t device;
  holder holder;
  unsigned holdings; // A bit for each.
  ending ending;
  void (*quit)(void), (*arm)(void);
  // What came of it.
  int destroyed, wrong_values;
  bool lacks_host_tasks;
  mishap error;
} life;
void application_live(life *plan);

// With this variable set to a device's index, the library runs a kernel while it is being loaded.
#define APPLICATION_EARLY_DEVICE "SYCLIT_APPLICATION_EARLY_DEVICE"
int application_early_result(mishap *error);

// A thread's first call, after which it makes a queue and runs the kernel OWN_KERNEL.
typedef enum first_call {
  GET_PLATFORMS,
  GET_DEVICES,
  SELECT,
  DEFAULT_EVENT,
  FIRST_CALLS
} first_call;
typedef struct sighting {
  size_t platforms, devices, platform, device, context; // Two counts, and three hashes.
  int result;
  mishap error;
} sighting;
void application_start(size_t device, first_call call, int argument, sighting *seen);

// Makes C++'s global locale one that groups digits, and has a comma for its decimal point.
void application_set_locale(void);

typedef struct listing {
  size_t count;
  struct listed {
    char backend[32], name[128];
    unsigned vendor_id;
  } devices[128];
  bool is_steady, platforms_agree, default_is_listed; // The last is also true if there is none.
  mishap error;
} listing;
void application_list(listing *to);

T_END_C

#ifndef __cplusplus
typedef struct library_path {
  char text[2 * PATH_MAX];
} library_path;

static inline library_path path_of(const char *companion) {
  library_path path;
  snprintf(path.text, sizeof path.text, "%s", t_companion_library(companion));
  return path;
}
#endif

#endif
