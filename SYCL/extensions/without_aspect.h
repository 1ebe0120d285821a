#include <syclit/companion.h>

typedef enum optional_call {
  GRANULARITY,
  RESERVE_ADDRESSES,
  PHYSICAL_MEMORY,
  MEMORY_POOL,
  DEFAULT_POOL,
  ASYNCHRONOUS_ALLOCATION,
  IMAGE_MEMORY,
  OPTIONAL_CALL_COUNT
} optional_call;

// Skips where the device has the call's aspect.
void call_without_aspect(t_queue queue, optional_call call);
// Submits a native command that only counts its calls, and waits.
void count_by_native_command(t_queue queue, int *calls);
