// An OpenCL call's parameters and result in words.
#include "call.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void append(opencl_details *details,
                                                         const char *format, ...) {
  if (details->used >= sizeof details->text)
    return;
  va_list values;
  va_start(values, format);
  details->used += (size_t)vsnprintf(details->text + details->used,
                                     sizeof details->text - details->used, format, values);
  va_end(values);
}

static void append_text(opencl_details *details, const char *key, const char *text) {
  if (text && *text)
    append(details, " %s=%.*s", key, (int)strcspn(text, "\n"), text);
}

static void append_sizes(opencl_details *details, const char *key, const size_t *sizes,
                         cl_uint count) {
  if (sizes && count == 1)
    append(details, " %s=%zu", key, sizes[0]);
  else if (sizes && count == 2)
    append(details, " %s=%zu,%zu", key, sizes[0], sizes[1]);
  else if (sizes && count == 3)
    append(details, " %s=%zu,%zu,%zu", key, sizes[0], sizes[1], sizes[2]);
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

static void append_kernel(opencl_details *details, const char *key, cl_kernel kernel) {
  pthread_mutex_lock(&names_lock);
  const struct kernel_name *entry = entry_for(kernel);
  if (entry->kernel == kernel)
    append_text(details, key, entry->text);
  pthread_mutex_unlock(&names_lock);
}

#define SHOW_HIDDEN(name)
#define SHOW_NUMBER(name) append(details, " " #name "=%" PRIu64, (uint64_t)call->name)
#define SHOW_SIGNED(name) append(details, " " #name "=%d", call->name)
#define SHOW_HEX(name) append(details, " " #name "=0x%" PRIx64, (uint64_t)call->name)
#define SHOW_TEXT(name) append_text(details, #name, call->name)
#define SHOW_RANGE(name) append_sizes(details, #name, call->name, call->dims)
#define SHOW_TRIPLE(name) append_sizes(details, #name, call->name, 3)
#define SHOW_KERNEL(name) append_kernel(details, #name, call->name)

void hooks_opencl_describe(opencl_details *details, const opencl_call *call,
                           opencl_parameter which) {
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
