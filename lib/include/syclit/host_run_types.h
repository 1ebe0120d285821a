// The launch that <syclit/host_run.h> gives a kernel. The generator plans for the same one.
#ifndef SYCLIT_HOST_RUN_TYPES_H
#define SYCLIT_HOST_RUN_TYPES_H

#include <stdint.h>

enum {
  T_HOST_GROUPS = 3,
  T_HOST_ITEMS = 64,   // The most in a group.
  T_HOST_WORDS = 1024, // In each of `out`, `in` and `shared`.
  T_HOST_NUMBERS = 6,
  T_HOST_LAUNCHES = 16,
};

// The first 256 words of `in` hold their own index, and the rest look random.
static inline uint32_t t_host_input(uint32_t index) {
  uint32_t mixed = (index * 0x9E3779B1U ^ index << 7) * 0x85EBCA6BU;
  return index < 256 ? index : mixed ^ mixed >> 15;
}

#endif
