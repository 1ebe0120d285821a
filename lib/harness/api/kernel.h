// The kernels that a context has loaded.
#ifndef SYCLIT_HARNESS_API_KERNEL_H
#define SYCLIT_HARNESS_API_KERNEL_H

#include "harness/public.h"

// A kernel that is missing or does not build ends the case, even inside TRY.
void *kernel_find(t_context context, const char *name);
// Likewise, and checks the launch against the kernel: see signature.h.
void *kernel_for_launch(t_context context, const t_command *launch);
// For a launch that was refused: skips the case if its group is past a limit that the subject
// states, since every specification lets those limits be small. Keeps the last error.
void kernel_require_group(const t_command *launch);
void kernel_release_all(t_context context);

#endif
