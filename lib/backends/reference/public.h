// What the harness needs of the reference layer.
#ifndef SYCLIT_BACKENDS_REFERENCE_PUBLIC_H
#define SYCLIT_BACKENDS_REFERENCE_PUBLIC_H

#include <syclit/backend.h>

// A process has one reference layer, over one driver.
const t_backend *reference_over(const t_backend *driver);
// The bound that SYCLIT_POOL asks for: 0 if it is "off". An unknown value is an error.
t_error pool_configured_bytes(size_t *idle_bytes);

#endif
