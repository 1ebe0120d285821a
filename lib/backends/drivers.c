#include "drivers.h"

#include <string.h>
#include <syclit/common.h>

extern const t_backend opencl_driver;
extern const t_backend cuda_driver;
extern const t_backend level_zero_driver;

static const driver_entry drivers[] = {
    {"opencl", T_OPENCL, &opencl_driver},
    {"cuda", T_CUDA, &cuda_driver},
    {"level_zero", T_LEVEL_ZERO, &level_zero_driver},
};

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
