#include "drivers.h"

#include <string.h>
#include <syclit/common.h>

// CMake defines DRIVERS(X), with an X(name, title, api) for each backend.json.
#include "driver_list.h"

#define DECLARE(name, title, api) extern const t_backend name##_driver;
DRIVERS(DECLARE)

#define ENTRY(name, title, api) {#name, title, api, #api, &name##_driver},
static const driver_entry drivers[] = {DRIVERS(ENTRY)};

const driver_entry *driver_named(const char *name) {
  for (size_t i = 0; i < T_COUNT(drivers); ++i)
    if (strcmp(drivers[i].name, name) == 0)
      return &drivers[i];
  return NULL;
}

const driver_entry *driver_of(t_api api) {
  for (size_t i = 0; i < T_COUNT(drivers); ++i)
    if (drivers[i].api == api)
      return &drivers[i];
  return NULL;
}
