// How much the process holds, of each thing that can leak.
#ifndef SYCLIT_HARNESS_CHECK_FOOTPRINT_H
#define SYCLIT_HARNESS_CHECK_FOOTPRINT_H

#include <stdbool.h>
#include <stdint.h>
#include <syclit/hooks_handles.h>

// The first measures are the kinds of handle. A leak of one thing also shows in those after it.
typedef enum footprint_measure {
  FOOTPRINT_ALLOCATIONS = HOOKS_KIND_COUNT,
  FOOTPRINT_THREADS,
  FOOTPRINT_DESCRIPTORS,
  FOOTPRINT_HEAP,     // Bytes that malloc has handed out.
  FOOTPRINT_MAPPINGS, // Bytes of address space, less what malloc has taken from the system.
  FOOTPRINT_MEASURES
} footprint_measure;

typedef struct footprint {
  int64_t of[FOOTPRINT_MEASURES];
} footprint;

footprint footprint_take(void);
// Only the measures up to FOOTPRINT_ALLOCATIONS, which are quick to take.
footprint footprint_of_driver(void);
const char *footprint_unit(footprint_measure measure);
// Blocks in a thread's own cache count as in use, and those caches take thousands of rounds to
// fill. True if the environment has turned them off.
bool footprint_heap_is_exact(void);
// False if some other malloc has replaced the C library's, as a sanitizer's does.
bool footprint_sees_heap(void);

#endif
