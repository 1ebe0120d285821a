// The drivers, and what they share.
#ifndef SYCLIT_DRIVERS_H
#define SYCLIT_DRIVERS_H

#include <syclit/backend.h>

typedef struct driver_entry {
  const char *name; // As in a selector.
  t_api api;
  const t_backend *table;
} driver_entry;

// Each gives NULL if there is no such driver.
const driver_entry *driver_named(const char *name);
const driver_entry *driver_of(t_api api);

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
