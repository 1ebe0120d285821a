// Stock kernels for cases that are not about kernels: launch them as "core.add" and so on.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, set, GLOBAL int *data, int value) { data[global_id(0)] = value; }

RANGE_KERNEL(1, add, GLOBAL int *data, int amount) { data[global_id(0)] += amount; }

// to[i] = from[i] * factor + amount, wrapping. Two such steps give another result when swapped.
RANGE_KERNEL(1, affine, GLOBAL uint32_t *to, GLOBAL const uint32_t *from, uint32_t factor,
             uint32_t amount) {
  to[global_id(0)] = from[global_id(0)] * factor + amount;
}

// The same for an nd_range, which is another entry point of a SYCL runtime.
ND_KERNEL(1, nd_affine, GLOBAL uint32_t *to, GLOBAL const uint32_t *from, uint32_t factor,
          uint32_t amount) {
  to[global_id(0)] = from[global_id(0)] * factor + amount;
}

// Takes time in proportion to `rounds`, then stores 1 in data[0]. data[1] is its working space.
SINGLE_TASK(slow, GLOBAL uint32_t *data, uint32_t rounds) {
  uint32_t state = data[1];
  for (uint32_t round = 0; round < rounds; ++round)
    state = (state ^ (state >> 7)) * 1664525U + round;
  data[1] = state;
  data[0] = 1;
}
#endif
