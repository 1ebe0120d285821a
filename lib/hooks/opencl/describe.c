// An OpenCL call's parameters and result in words.
#include "call.h"
#include "opencl_constants.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

typedef struct constant {
  cl_uint value;
  const char *name;
} constant;

static int compare_constants(const void *left, const void *right) {
  cl_uint a = ((const constant *)left)->value, b = ((const constant *)right)->value;
  return (a > b) - (a < b);
}

static const char *constant_name(cl_uint value) {
#define CONSTANT(value, name) {value, name},
  static const constant all[] = {OPENCL_CONSTANTS(CONSTANT)};
  const constant *found =
      bsearch(&(constant){.value = value}, all, HOOKS_LENGTH(all), sizeof *all, compare_constants);
  return found ? found->name : NULL;
}

static void show_constant(char *details, const char *key, cl_uint value) {
  const char *name = constant_name(value);
  hooks_detail_words(details, key);
  if (name)
    hooks_detail_words(details, name);
  else
    hooks_detail_digits(details, "0x", value, 16);
}

#define SHOW_CONSTANT(name) show_constant(details, " " #name "=", call->name)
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

enum { EVENTS_SHOWN = 4 };

void hooks_opencl_name_objects(char *details, const opencl_call *call) {
  hooks_aside_object(details, "", HOOKS_CONTEXT, call->context, false);
  hooks_aside_object(details, "", HOOKS_QUEUE, call->queue, false);
  hooks_aside_object(details, "", HOOKS_PROGRAM, call->program, false);
  hooks_aside_object(details, "", HOOKS_EVENT, call->event, false);
  hooks_aside_object(details, "", HOOKS_MEMORY, call->mem, false);
  hooks_aside_object(details, "from ", HOOKS_MEMORY, call->from_mem, false);
  hooks_aside_object(details, "to ", HOOKS_MEMORY, call->to_mem, false);
  for (cl_uint i = 0; call->wait_list && i < call->waits && i < EVENTS_SHOWN; i++)
    hooks_aside_object(details, i ? "" : "after ", HOOKS_EVENT, call->wait_list[i], false);
  if (call->wait_list && call->waits > EVENTS_SHOWN)
    hooks_aside(details, "", "...");
}

static const char *answer_name(const opencl_call *call) {
  static const char *const statuses[] = {"CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED"};
  cl_uint answer = 0;
  if (call->id != ID_clGetEventInfo || !call->answer || call->room < sizeof answer)
    return NULL;
  memcpy(&answer, call->answer, sizeof answer);
  if (call->param == CL_EVENT_COMMAND_EXECUTION_STATUS)
    return answer < HOOKS_LENGTH(statuses) ? statuses[answer] : "a failure";
  return call->param == CL_EVENT_COMMAND_TYPE ? constant_name(answer) : NULL;
}

void hooks_opencl_name_outcome(char *details, const opencl_call *call) {
  static const struct {
    const char *prefix;
    hooks_noun noun;
  } makers[] = {{"clCreateContext", HOOKS_CONTEXT},  {"clCreateCommandQueue", HOOKS_QUEUE},
                {"clCreateUserEvent", HOOKS_EVENT},  {"clCreateProgram", HOOKS_PROGRAM},
                {"clLinkProgram", HOOKS_PROGRAM},    {"clCreateBuffer", HOOKS_MEMORY},
                {"clCreateSubBuffer", HOOKS_MEMORY}, {"clCreateImage", HOOKS_MEMORY}};
  if (call->code != CL_SUCCESS)
    return;
  if (call->event_out)
    hooks_aside_object(details, "gives ", HOOKS_EVENT, *call->event_out, true);
  for (size_t i = 0; call->made && i < HOOKS_LENGTH(makers); i++)
    if (strncmp(call->entry_name, makers[i].prefix, strlen(makers[i].prefix)) == 0)
      hooks_aside_object(details, "gives ", makers[i].noun, call->made, true);
  if (answer_name(call))
    hooks_aside(details, "gives ", answer_name(call));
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
