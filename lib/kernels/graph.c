// The one kernel of random command graphs. With a fixed group size, no graph needs a compile.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
ND_KERNEL(1, affine, GLOBAL uint32_t *to, uint32_t to_first, GLOBAL const uint32_t *from,
          uint32_t from_first, uint32_t count, uint32_t amount) {
  size_t i = global_id(0);
  if (i < count)
    to[to_first + i] = from[from_first + i] * 3 + amount;
}
#endif
