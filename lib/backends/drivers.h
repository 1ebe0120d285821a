// The drivers, by name and by API.
#ifndef SYCLIT_DRIVERS_H
#define SYCLIT_DRIVERS_H

#include <syclit/backend.h>

typedef struct driver_entry {
  const char *name; // As in a selector.
  const char *title;
  t_api api;
  const char *api_name; // Such as "T_OPENCL".
  const t_backend *table;
} driver_entry;

// Each gives NULL if there is no such driver.
const driver_entry *driver_named(const char *name);
const driver_entry *driver_of(t_api api);

#endif
