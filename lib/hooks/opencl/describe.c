// An OpenCL call's parameters and result in words.
#include "call.h"

#include <pthread.h>
#include <stdio.h>

static void show_sizes(char *details, const char *before, const size_t *sizes, cl_uint count) {
  for (cl_uint i = 0; sizes && count <= 3 && i < count; i++)
    hooks_detail_digits(details, i ? "," : before, sizes[i], 10);
}

// Names of recent kernels. Asking the driver would add calls that the program never made.
enum { KERNEL_NAMES = 1021 };
static pthread_mutex_t names_lock = PTHREAD_MUTEX_INITIALIZER;
static struct kernel_name {
  cl_kernel kernel;
  char text[80];
} kernel_names[KERNEL_NAMES];

// A kernel's own entry, else a free one nearby, else one to evict.
static struct kernel_name *entry_for(cl_kernel kernel) {
  size_t home = (uintptr_t)kernel % KERNEL_NAMES;
  for (size_t step = 0; step < 16; step++) {
    struct kernel_name *entry = &kernel_names[(home + step) % KERNEL_NAMES];
    if (entry->kernel == kernel || !entry->kernel)
      return entry;
  }
  return &kernel_names[home];
}

void hooks_opencl_name_kernel(cl_kernel kernel, const char *name) {
  pthread_mutex_lock(&names_lock);
  struct kernel_name *entry = entry_for(kernel);
  entry->kernel = kernel;
  snprintf(entry->text, sizeof entry->text, "%s", name ? name : "");
  pthread_mutex_unlock(&names_lock);
}

static void show_kernel(char *details, const char *key, cl_kernel kernel) {
  pthread_mutex_lock(&names_lock);
  const struct kernel_name *entry = entry_for(kernel);
  if (entry->kernel == kernel)
    hooks_detail_text(details, key, entry->text);
  pthread_mutex_unlock(&names_lock);
}

#define SHOW_HIDDEN(name)
#define SHOW_NUMBER(name) hooks_detail_digits(details, " " #name "=", (uint64_t)call->name, 10)
#define SHOW_SIGNED(name) hooks_detail(details, " " #name "=%d", call->name)
#define SHOW_HEX(name) hooks_detail_digits(details, " " #name "=0x", (uint64_t)call->name, 16)
#define SHOW_TEXT(name) hooks_detail_text(details, #name, call->name)
#define SHOW_RANGE(name) show_sizes(details, " " #name "=", call->name, call->dims)
#define SHOW_TRIPLE(name) show_sizes(details, " " #name "=", call->name, 3)
#define SHOW_KERNEL(name) show_kernel(details, #name, call->name)

void hooks_opencl_describe(char *details, const opencl_call *call, opencl_parameter which) {
  switch (which) {
#define SHOW(type, name, shown)                                                                    \
  case PARAMETER_##name:                                                                           \
    SHOW_##shown(name);                                                                            \
    break;
    OPENCL_PARAMETERS(SHOW) // NOLINT(bugprone-branch-clone)
  }
}

const char *hooks_opencl_result(const opencl_call *call) {
  switch (call->code) {
#define NAME(code)                                                                                 \
  case code:                                                                                       \
    return #code;
    T_OPENCL_ERRORS(NAME)
  default: {
    static _Thread_local char number[16];
    snprintf(number, sizeof number, "%d", call->code);
    return number;
  }
  }
}
