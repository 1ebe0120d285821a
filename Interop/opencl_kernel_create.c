// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Finding a program's kernels, and what each says of itself.
#include "opencl_program.h"

static const char *const names[] = {SHARED_KERNELS};
enum { KERNELS = T_COUNT(names) };

CASE(program_lists_kernels, RULE(kernel_creation),
     "A program lists its kernels and no other function, and makes each by its whole name") {
  cl_program program = shared_program();
  EXPECT_EQ(ANSWER(size_t, PROGRAM, program, CL_PROGRAM_NUM_KERNELS), KERNELS);
  const char *list = TEXT(PROGRAM, program, CL_PROGRAM_KERNEL_NAMES);
  size_t length = KERNELS - 1;
  for (size_t i = 0; i < KERNELS; length += strlen(names[i++])) {
    EXPECT_THAT(lists(list, ';', names[i]), "%s is not in %s", names[i], list);
    EXPECT_TEXT(TEXT(KERNEL, kernel_of(program, names[i]), CL_KERNEL_FUNCTION_NAME), names[i]);
  }
  EXPECT_EQ(strlen(list), length);
  static const char *const others[] = {"helper", "pai", "pair_", "PAIR", ""};
  for (size_t i = 0; i < T_COUNT(others); ++i) {
    ROW("\"%s\"", others[i]);
    EXPECT_NOT_MADE(CL_INVALID_KERNEL_NAME, clCreateKernel, program, others[i]);
  }
  t_row("no name");
  EXPECT_CL_AMONG(REFUSAL(clCreateKernel, program, NULL), CL_INVALID_VALUE, CL_INVALID_KERNEL_NAME);
}

CASE(all_kernels_at_once, RULE(kernel_creation),
     "clCreateKernelsInProgram makes each kernel once, and needs room for all") {
  cl_program program = shared_program();
  cl_kernel kernels[KERNELS + 1] = {0};
  cl_uint count = 0, found = 0;
  CL_OK(CL->clCreateKernelsInProgram(program, 0, NULL, &count));
  EXPECT_EQ(count, KERNELS);
  EXPECT_CL(CL_INVALID_VALUE, CL->clCreateKernelsInProgram(program, KERNELS - 1, kernels, NULL));
  CL_OK(CL->clCreateKernelsInProgram(program, KERNELS + 1, kernels, &count));
  ASSERT(EXPECT_EQ(count, KERNELS));
  for (size_t k = 0; k < KERNELS; ++k) {
    const char *name = TEXT(KERNEL, own_kernel(kernels[k]), CL_KERNEL_FUNCTION_NAME);
    for (size_t i = 0; i < KERNELS; ++i)
      found |= (cl_uint)(strcmp(name, names[i]) == 0) << i;
  }
  EXPECT_EQ(found, (1 << KERNELS) - 1);
}

CASE(struct_with_zeros, RULE(kernel_creation),
     "A kernel whose struct initialiser holds an array of zeros is made, and runs") {
  cl_program program = program_from("typedef struct { long zeros[3], last; } record;\n"
                                    "kernel void tiny(global int *out) {\n"
                                    "  record mine = {{0, 0, 0}, *out};\n"
                                    "  *out = 42 + mine.zeros[mine.last & 1];\n"
                                    "}\n");
  EXPECT_EQ(tiny_value(built(program, NULL)), 42);
}

CASE(kernel_describes_itself, RULE(kernel_queries),
     "A kernel names its program, context, number of arguments and attributes") {
  cl_program program = shared_program();
  cl_kernel kernel = kernel_of(program, "vectors"), sized = kernel_of(program, "pair_sized");
  EXPECT(ANSWER(cl_program, KERNEL, kernel, CL_KERNEL_PROGRAM) == program);
  EXPECT(ANSWER(cl_context, KERNEL, kernel, CL_KERNEL_CONTEXT) == the_context());
  EXPECT_EQ(ANSWER(cl_uint, KERNEL, kernel, CL_KERNEL_NUM_ARGS), 6);
  EXPECT_EQ(ANSWER(cl_uint, KERNEL, sized, CL_KERNEL_NUM_ARGS), 1);
  EXPECT(strstr(TEXT(KERNEL, sized, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(2,") != NULL);
  EXPECT_ARRAY(t_plain(answer(GROUP, sized, CL_KERNEL_COMPILE_WORK_GROUP_SIZE), 3 * sizeof(size_t)),
               size_t, ((size_t[]){2, 3, 1}));
}

static void *about(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name) {
  void *value = t_scratch(64);
  CL_OK(CL->clGetKernelArgInfo(kernel, index, name, 63, value, NULL));
  return value;
}

CASE(argument_info, RULE(kernel_queries), "Each argument has its declared name, type and space") {
  static const struct {
    const char *name, *type;
    cl_uint space;
    cl_bitfield qualifiers;
  } declared[] = {
      {"out", "int*", CL_KERNEL_ARG_ADDRESS_GLOBAL,
       CL_KERNEL_ARG_TYPE_VOLATILE | CL_KERNEL_ARG_TYPE_RESTRICT},
      {"table", "int*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST},
      {"given", "int*", CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_TYPE_NONE},
      {"count", "uint", CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_TYPE_NONE},
  };
  cl_kernel kernel = kernel_of(shared_program(), "spaces");
  for (cl_uint i = 0; i < T_COUNT(declared); ++i) {
    ROW("argument %u", i);
    EXPECT_TEXT(about(kernel, i, CL_KERNEL_ARG_NAME), declared[i].name);
    EXPECT_TEXT(about(kernel, i, CL_KERNEL_ARG_TYPE_NAME), declared[i].type);
    EXPECT_EQ(*(cl_uint *)about(kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER), declared[i].space);
    EXPECT_EQ(*(cl_ulong *)about(kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER), declared[i].qualifiers);
    EXPECT_EQ(*(cl_uint *)about(kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER),
              CL_KERNEL_ARG_ACCESS_NONE);
  }
  t_row("past the last argument");
  char name[64];
  EXPECT_CL(CL_INVALID_ARG_INDEX,
            CL->clGetKernelArgInfo(kernel, T_COUNT(declared), CL_KERNEL_ARG_NAME, sizeof name, name,
                                   NULL));
}
