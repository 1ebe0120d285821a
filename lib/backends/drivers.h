// The drivers, and what they share.
#ifndef SYCLIT_DRIVERS_H
#define SYCLIT_DRIVERS_H

#include <syclit/backend.h>
#include <time.h>

typedef struct driver_entry {
  const char *name; // As in a selector.
  t_api api;
  const t_backend *table;
} driver_entry;

// Each gives NULL if there is no such driver.
const driver_entry *driver_named(const char *name);
const driver_entry *driver_of(t_api api);

#define MILLISECOND ((uint64_t)1000000)
#define SECOND (1000 * MILLISECOND)

static inline uint64_t clock_ns(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}
static inline uint64_t now_ns(void) { return clock_ns(CLOCK_MONOTONIC); }

// Returns from the calling function unless `call` gives T_OK.
#define PROPAGATE(call)                                                                            \
  do {                                                                                             \
    t_error propagated = (call);                                                                   \
    if (propagated != T_OK)                                                                        \
      return propagated;                                                                           \
  } while (0)

// Calls an entry that a table may leave out.
#define CALL_ENTRY(table, entry, ...)                                                              \
  ((table)->entry ? (table)->entry(__VA_ARGS__) : T_LACKS("the backend has no " #entry))

#endif
