// A test's own code among the driver's calls. Nothing undoes these, so use them in a process of the
// case's own: see <syclit/process.h>.
#ifndef SYCLIT_DRIVER_CALLS_H
#define SYCLIT_DRIVER_CALLS_H

#include <stddef.h>

// Runs `visit` inside each later driver call, on the caller's thread, before the driver sees it.
void hooks_visit_calls(void (*visit)(const char *name));

// Lists these OpenCL platforms after the real ones. Each is a pointer to an object that starts with
// a pointer to its dispatch table, as an ICD's objects do. The array must last.
void hooks_add_opencl_platforms(void *const *platforms, size_t count);

#endif
