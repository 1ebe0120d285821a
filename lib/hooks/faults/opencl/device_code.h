// For faults that alter a program's source, and fire when a kernel of that program is launched.
#ifndef SYCLIT_HOOKS_FAULTS_OPENCL_DEVICE_CODE_H
#define SYCLIT_HOOKS_FAULTS_OPENCL_DEVICE_CODE_H

#include "faults.h"

#include <stdio.h>

// The latest programs that one fault applies to.
typedef struct affected_programs {
  cl_program programs[32];
  size_t next;
} affected_programs;

// A driver may give a new program the handle of a released one, so note every one that is made.
void hooks_note_program(affected_programs *list, cl_program program, bool affected);
bool hooks_is_affected(affected_programs *list, cl_program program);

// The prelude names every function, so only what follows its last #line counts. This gives that
// part of the call's string `index`, and its end.
const char *hooks_own_text(const opencl_call *call, cl_uint index, const char **end);

// The body of a fault on clCreateProgramWithSource and launches, for programs of one string.
// `write` writes that string with the fault's changes, and says whether the fault applies.
typedef bool source_writer(const void *fault, const opencl_call *call, FILE *to);
void hooks_rewrite(opencl_call *call, hooks_fault_row *row, affected_programs *programs,
                   source_writer *write, const void *fault);

#endif
