// What the host tells one launch of a reduction kernel. The includer supplies stdint.h's
// types.
#ifndef SYCLIT_DEVICE_REDUCTION_PLAN_H
#define SYCLIT_DEVICE_REDUCTION_PLAN_H

typedef struct syclit_plan {
  uint64_t range[3]; // The user's, last index fastest.
  uint64_t items;    // How many items run the body: all of the range, or none when merging.
  uint64_t partials; // How many partial results to read from scratch memory.
  uint32_t finishes; // Whether the launch is one group, which updates the variables.
  uint32_t fresh;    // Bit i: argument i is initialised to its identity.
} syclit_plan;

#endif
