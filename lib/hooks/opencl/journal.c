// An OpenCL call in the journal: each parameter's name, type and value, and what it points to.
#include "journal.h"

#include <inttypes.h>
#include <string.h>
#include <syclit/journal.h>

// Enough for any list of properties or sizes, and for an image's description.
enum { SHORT_LIST = 256, UNSIZED_DATA = 1 << 20 };

typedef struct parameter {
  const char *name, *type;
  uint64_t value;
} parameter;

static parameter parameter_of(const opencl_call *call, opencl_parameter which) {
  switch (which) {
#define PARAMETER(type, name, ...)                                                                 \
  case PARAMETER_##name:                                                                           \
    return (parameter){#name, #type, (uint64_t)call->name};
    OPENCL_PARAMETERS(PARAMETER) // NOLINT(bugprone-branch-clone)
  }
  return (parameter){"", "", 0};
}

static size_t bytes_behind(const opencl_call *call, opencl_parameter which) {
  switch (which) {
  case PARAMETER_to:
  case PARAMETER_pointer:
  case PARAMETER_data:
    return 0;
  case PARAMETER_from:
  case PARAMETER_host:
    return call->size ? call->size : UNSIZED_DATA;
  case PARAMETER_value:
    return call->size ? call->size : SHORT_LIST;
  case PARAMETER_pattern:
    return call->pattern_size;
  case PARAMETER_answer:
    return call->room;
  default:
    return SHORT_LIST + sizeof(void *) * ((size_t)call->waits + call->count + call->device_count);
  }
}

static void add_pointee(const opencl_call *call, opencl_parameter which, parameter given) {
  const void *address = (const void *)given.value; // NOLINT(performance-no-int-to-ptr)
  if (address && strcmp(given.type, "const char *") == 0)
    hooks_journal_field("%s=%s", given.name, (const char *)address);
  else if (strchr(given.type, '*'))
    hooks_journal_bytes(given.name, address, bytes_behind(call, which));
}

void hooks_opencl_journal_call(const opencl_call *call, const opencl_parameter *list,
                               size_t count) {
  if (!hooks_journal_is_open())
    return;
  hooks_journal_begin("call");
  hooks_journal_field("function=%s", call->entry_name);
  for (size_t i = 0; i < count; ++i) {
    parameter given = parameter_of(call, list[i]);
    hooks_journal_field("parameter=%s,%s,%" PRIu64, given.name, given.type, given.value);
    add_pointee(call, list[i], given);
  }
  for (size_t i = 0; call->id == ID_clCreateProgramWithSource && call->texts && i < call->count;
       ++i)
    if (call->texts[i])
      hooks_journal_bytes("source", call->texts[i],
                          call->sizes && call->sizes[i] ? call->sizes[i] : strlen(call->texts[i]));
  hooks_journal_end();
}

void hooks_opencl_journal_result(const opencl_call *call, const opencl_parameter *list,
                                 size_t count) {
  if (!hooks_journal_is_open())
    return;
  hooks_journal_begin("result");
  hooks_journal_field("code=%d", call->code);
  hooks_journal_field("made=%zu", (size_t)call->made);
  for (size_t i = 0; i < count; ++i) {
    parameter given = parameter_of(call, list[i]);
    if (strncmp(given.type, "const", strlen("const")) != 0 && list[i] != PARAMETER_host)
      add_pointee(call, list[i], given);
  }
  hooks_journal_end();
}
