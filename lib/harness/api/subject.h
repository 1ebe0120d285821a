// The backend and device under test.
#ifndef SYCLIT_HARNESS_API_SUBJECT_H
#define SYCLIT_HARNESS_API_SUBJECT_H

#include "harness/public.h"

#include <syclit/backend.h>

extern struct subject {
  const t_backend *backend;
  void *device;
  t_device_info info;
  bool is_sycl;
} subject;
// `name` is "opencl", "sycl:opencl" and so on.
t_error subject_backend(const char *name, const t_backend **backend);
t_error subject_sycl_platforms(const char *const **platforms);
bool subject_is_sycl(const char *id);
// NULL, with the reason recorded, if the bridge will not load.
void *subject_bridge_symbol(const char *name);
t_error subject_open(const char *id);
const char *feature_name(t_feature feature);

#endif
