// What the files behind syclit/sycl.h share.
#ifndef SYCLIT_SYCL_ONLY_H
#define SYCLIT_SYCL_ONLY_H

#include "harness/harness.h"

#include <syclit/sycl.h>

// Skips the case unless the subject is a SYCL runtime.
const t_sycl_backend *sycl_only(void);

// As SUBJECT. Inside a TRY that has failed, handles may be null, so nothing is called.
#define SYCL_ONLY(entry, ...)                                                                      \
  (!try_has_failed() && succeeded(#entry, sycl_only()->entry(__VA_ARGS__)))

#endif
