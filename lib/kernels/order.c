// Stock kernels for the table of command forms.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
// The counterpart of core.affine for an nd_range, which is another entry point of a SYCL runtime.
ND_KERNEL(1, affine, GLOBAL uint32_t *to, GLOBAL const uint32_t *from, uint32_t factor,
          uint32_t amount) {
  to[global_id(0)] = from[global_id(0)] * factor + amount;
}
#endif
