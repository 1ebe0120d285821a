// libsyclit-hooks counts, traces and alters calls at the driver's own API, whoever in the process
// makes them. It needs no harness.
#ifndef SYCLIT_HOOKS_H
#define SYCLIT_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Totals since the process began. An allocation is any memory that the driver hands out; `frees`
// and `freed_bytes` count it when it is really gone. `waits` counts calls that block on the device.
#define HOOKS_COUNTS(X)                                                                            \
  X(allocations) X(bytes) X(frees) X(freed_bytes) X(launches) X(waits) X(builds)

typedef struct hooks_counts {
#define HOOKS_FIELD(name) uint64_t name;
  HOOKS_COUNTS(HOOKS_FIELD)
#undef HOOKS_FIELD
} hooks_counts;

// Puts the hooks in front of every driver. Call it before any driver is loaded. The layers in
// OPENCL_LAYERS stay, and ours goes last.
void hooks_install(void);
// Its part for OpenCL, and whether an ICD loader has taken the layer since.
void hooks_opencl_add_layer(void);
bool hooks_opencl_layer_is_loaded(void);

// The absolute path of this library.
const char *hooks_library_path(void);

// False until a driver call has passed through the hooks.
bool hooks_have_seen_a_call(void);

// Our own code could not allocate. Calls the handler, if there is one, and exits with 2.
__attribute__((noreturn)) void hooks_out_of_memory(void);
void hooks_on_out_of_memory(void (*handler)(void));

hooks_counts hooks_read(void);
// Whether some thread is in a driver call that counts as a wait.
bool hooks_a_thread_waits(void);

// Makes every device report these maximum work-item sizes, first index fastest. NULL ends that.
void hooks_present_item_sizes(const size_t sizes[3]);

// Keeps the most recent driver calls in memory that later forks share, so that a parent can
// describe a child that crashed or hangs.
void hooks_history_share(void);
void hooks_history_clear(void);
// One call a line, oldest first, with its result or "in flight".
void hooks_history_describe(char *text, size_t size);
// The names of the calls in flight, each once, oldest first, with spaces between.
void hooks_history_in_flight(char *text, size_t size);

// Makes the driver refuse its `nth` allocation from now, counting from 1, and every later one too
// if `lasting`. 0 ends that. Returns how many it refused since the last call.
uint64_t hooks_fail_allocations(uint64_t nth, bool lasting);

// True if SYCLIT_FAULT names this row of lib/hooks/faults/. Ask only where the fault would change
// something: asking records that it was reached.
bool hooks_fault(const char *name);
// Names the source file of this program's cases, once, before any of them starts.
void hooks_fault_test(const char *file);
// Names the case that faults are recorded under from now on. The text must last.
void hooks_fault_case(const char *name);

#endif
