// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Binaries of each stage of a program, and names that are longer than a file's.
#include "opencl_stages.h"

#include <syclit/process.h>

CASE(objects_and_libraries, RULE(program_binary),
     "The binary of an object or a library loads as one, and links") {
  cl_program caller = object_of(CALLER, "-w"), callee = object_of(CALLEE, "");
  IN_ROW ("two objects") {
    cl_program parts[] = {loaded(saved(caller)), loaded(saved(callee))};
    EXPECT_EQ(binary_type_of(parts[1]), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    EXPECT_EQ(tiny_value(linked("", 2, parts)), 77);
  }
  IN_ROW ("a library") {
    cl_program parts[] = {caller, loaded(saved(linked("-create-library", 1, &callee)))};
    EXPECT_EQ(binary_type_of(parts[1]), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    EXPECT_EQ(tiny_value(linked("", 2, parts)), 77);
  }
  if (!t_thorough())
    return;
  IN_ROW ("a linked executable") {
    cl_program whole = linked("", 2, (cl_program[]){caller, callee});
    EXPECT_EQ(tiny_value(built(loaded(saved(whole)), NULL)), 77);
  }
}

CASE(saved_again, RULE(program_binary), "A program from a binary gives a binary that runs") {
  binary first = saved(built(program_from(TINY_SOURCE), "-D VALUE=1001"));
  binary second = saved(built(loaded(first), "-D VALUE=1001"));
  EXPECT_EQ(tiny_value(built(loaded(second), NULL)), 1001);
}

static void run_binary(void *data) {
  size_t *size = data;
  EXPECT_EQ(tiny_value(built(loaded((binary){*size, (void *)(size + 1)}), NULL)), 1001);
}

CASE(in_another_process, RULE(program_binary),
     "A binary runs in a process that has never seen its source") {
  binary kept = saved(built(program_from(TINY_SOURCE), "-D VALUE=1001"));
  size_t *data = t_scratch(sizeof kept.size + kept.size);
  *data = kept.size;
  memcpy(data + 1, kept.bytes, kept.size);
  IN_PROCESS(run_binary, data, sizeof kept.size + kept.size,
             ENVIRONMENT("POCL_KERNEL_CACHE=0", "CUDA_CACHE_DISABLE=1"));
}

static char *long_name(size_t letters, char last) {
  char *name = memset(t_scratch(letters + 1), 'k', letters);
  name[letters - 1] = last;
  return name;
}

// Two kernels whose names differ in their last letter.
static void expect_long_names(size_t letters) {
  ROW_OR(return, "%zu letters", letters);
  const char *names[] = {long_name(letters, 'a'), long_name(letters, 'b')};
  const char *argument = long_name(letters, 'x');
  const char *source = formatted("kernel void %s(global int *%s) { *%s = 1; }\n"
                                 "kernel void %s(global int *out) { *out = 2; }\n",
                                 names[0], argument, argument, names[1]);
  cl_program program = built(program_from(source), "-cl-kernel-arg-info");
  EXPECT_TEXT(TEXT(FIRST_ARGUMENT, kernel_of(program, names[0]), CL_KERNEL_ARG_NAME), argument);
  for (int stage = 0; stage < (t_thorough() ? 2 : 1); ++stage) {
    if (stage)
      program = built(loaded(saved(program)), NULL);
    for (int i = 0; i < 2; ++i) {
      EXPECT(lists(TEXT(PROGRAM, program, CL_PROGRAM_KERNEL_NAMES), ';', names[i]));
      cl_kernel kernel = kernel_of(program, names[i]);
      EXPECT_TEXT(TEXT(KERNEL, kernel, CL_KERNEL_FUNCTION_NAME), names[i]);
      t_mem out = bind_buffer(kernel, 0, sizeof(int));
      CL_OK(run_group(kernel, 1));
      EXPECT_EACH(out, int, 1 + i);
    }
  }
}

// SYCL's kernels have such names. https://github.com/pocl/pocl/issues/1190
CASE(long_names, RULE(opencl_long_names),
     "Kernels with long names that differ only at the end are told apart, and run") {
  static const size_t lengths[] = {300, 5000, 63, 200, 250, 255, 256, 1024};
  for (size_t i = 0; i < (t_thorough() ? T_COUNT(lengths) : 2); ++i)
    expect_long_names(lengths[i]);
}
