// The two things that the fixture reads from SPIR-V itself.
#include "software.h"

#include <string.h>

enum { HEADER_WORDS = 5, FLOAT64 = 10, CROSS_WORKGROUP = 5 };
enum {
  ENTRY_POINT = 15,
  CAPABILITY = 17,
  TYPE_POINTER = 32,
  FUNCTION = 54,
  FUNCTION_PARAMETER = 55
};

// The first instruction of this kind at or after `from`, or at the start if that is NULL.
static const uint32_t *find(spirv code, const uint32_t *from, uint32_t opcode) {
  const uint32_t *end = code.words + code.count;
  for (from = from ? from : code.words + HEADER_WORDS; from < end && *from >> 16;
       from += *from >> 16)
    if ((*from & 0xffff) == opcode)
      return from;
  return NULL;
}
#define EACH(at, code, opcode)                                                                     \
  for (const uint32_t *at = find(code, NULL, opcode); at; at = find(code, at + (*at >> 16), opcode))

bool spirv_needs_fp64(spirv code) {
  EACH(capability, code, CAPABILITY) {
    if (capability[1] == FLOAT64)
      return true;
  }
  return false;
}

static bool is_global_pointer(spirv code, uint32_t type) {
  EACH(pointer, code, TYPE_POINTER) {
    if (pointer[1] == type)
      return pointer[2] == CROSS_WORKGROUP;
  }
  return false;
}

void spirv_find_pointers(spirv code, const char *kernel, struct argument *arguments) {
  uint32_t id = 0;
  EACH(entry, code, ENTRY_POINT) {
    if (strcmp((const char *)&entry[3], kernel) == 0)
      id = entry[2];
  }
  EACH(function, code, FUNCTION) {
    for (const uint32_t *at = function + (*function >> 16);
         function[2] == id && (*at & 0xffff) == FUNCTION_PARAMETER; at += *at >> 16)
      arguments++->is_pointer = is_global_pointer(code, at[1]);
  }
}
