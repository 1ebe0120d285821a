// Makes any call of the driver fail, on OpenCL and CUDA. docs/guide/hooks.md says which calls can.
#ifndef SYCLIT_HOOKS_FAILURES_H
#define SYCLIT_HOOKS_FAILURES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hooks_failure_code {
  HOOKS_NO_RESOURCES,
  HOOKS_NO_HOST_MEMORY,
  HOOKS_OWN_ERROR, // One that only this call gives, such as a failed build.
} hooks_failure_code;

typedef enum hooks_failure_extent {
  HOOKS_ONCE,
  HOOKS_FOR_GOOD,   // That entry point fails from then on.
  HOOKS_EVERY_CALL, // All do, as when a device is lost.
} hooks_failure_extent;

typedef struct hooks_failure {
  const char *call; // The entry point. With NULL nothing fails, and the calls are only tallied.
  uint64_t nth;     // Counts its calls from now, from 1.
  hooks_failure_extent extent;
  hooks_failure_code code;
} hooks_failure;

// After this many failures the driver works again, so that a retry loop ends.
enum { HOOKS_MOST_FAILURES = 1000 };

void hooks_fail_calls(hooks_failure failure);
// Ends that, and says how many calls failed.
uint64_t hooks_stop_failing(void);

// The entry points that could have failed between those two calls, sorted by name.
typedef struct hooks_tally {
  size_t count;
  struct hooks_tallied {
    const char *call;
    uint64_t times;
    bool has_own_error;
  } items[128];
} hooks_tally;
hooks_tally hooks_tally_of_calls(void);

#ifdef __cplusplus
}
#endif

#endif
