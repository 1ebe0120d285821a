// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each way of declaring an argument: what the kernel says of it, and which sizes it takes.
#include "opencl_answers.h"
#include "opencl_stages.h"

enum {
  IN_GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL,
  IN_LOCAL = CL_KERNEL_ARG_ADDRESS_LOCAL,
  IN_CONSTANT = CL_KERNEL_ARG_ADDRESS_CONSTANT,
  BY_VALUE = CL_KERNEL_ARG_ADDRESS_PRIVATE,
  CONST = CL_KERNEL_ARG_TYPE_CONST,
  VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE,
  RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT,
  HANDLE = sizeof(cl_mem)
};

#define TYPES                                                                                      \
  "typedef struct { char a, b, c; } three; typedef struct { int a, b, c; } twelve;\n"              \
  "typedef struct { char a; long b; short c; } padded; typedef union { char a; int b; } either;\n" \
  "typedef struct __attribute__((packed)) { char a; int b; } packed;\n"                            \
  "typedef int whole; typedef float3 triple; typedef enum { A, B } choice;\n"

static const struct {
  const char *declared, *type;
  size_t size;
  cl_uint space;
  cl_bitfield qualifiers;
} arguments[] = {
    {"char", "char", 1, BY_VALUE, 0},
    {"unsigned char", "uchar", 1, BY_VALUE, 0},
    {"short", "short", 2, BY_VALUE, 0},
    {"unsigned   short", "ushort", 2, BY_VALUE, 0},
    {"const int", "int", 4, BY_VALUE, 0},
    {"volatile unsigned int", "uint", 4, BY_VALUE, 0},
    {"private long", "long", 8, BY_VALUE, 0},
    {"unsigned long", "ulong", 8, BY_VALUE, 0},
    {"float", "float", 4, BY_VALUE, 0},
    {"char3", "char3", 4, BY_VALUE, 0},
    {"int3", "int3", 16, BY_VALUE, 0},
    {"float4", "float4", 16, BY_VALUE, 0},
    {"ushort16", "ushort16", 32, BY_VALUE, 0},
    {"whole", "whole", 4, BY_VALUE, 0},
    {"triple", "triple", 16, BY_VALUE, 0},
    {"choice", "choice", 4, BY_VALUE, 0},
    {"three", "three", 3, BY_VALUE, 0},
    {"twelve", "twelve", 12, BY_VALUE, 0},
    {"padded", "padded", 24, BY_VALUE, 0},
    {"packed", "packed", 5, BY_VALUE, 0},
    {"either", "either", 4, BY_VALUE, 0},
    {"global void *", "void*", HANDLE, IN_GLOBAL, 0},
    {"global unsigned int *", "uint*", HANDLE, IN_GLOBAL, 0},
    {"global const float4 *", "float4*", HANDLE, IN_GLOBAL, CONST},
    {"global int * const", "int*", HANDLE, IN_GLOBAL, 0},
    {"global int * volatile", "int*", HANDLE, IN_GLOBAL, 0},
    {"global const volatile whole * restrict", "whole*", HANDLE, IN_GLOBAL,
     CONST | VOLATILE | RESTRICT},
    {"global padded *", "padded*", HANDLE, IN_GLOBAL, 0},
    {"constant char * restrict", "char*", HANDLE, IN_CONSTANT, CONST | RESTRICT},
    {"local volatile long *", "long*", 0, IN_LOCAL, VOLATILE},
    {"local const twelve *", "twelve*", 0, IN_LOCAL, CONST},
};

static cl_kernel kernel_of_all(const char *options) {
  char *source = t_scratch(4096), *end = source + sprintf(source, TYPES "kernel void all_types(");
  for (size_t i = 0; i < T_COUNT(arguments); ++i)
    end += sprintf(end, "%s%s name_%zu", i ? ", " : "", arguments[i].declared, i);
  sprintf(end, ") {}\n");
  return kernel_of(built(program_from(source), options), "all_types");
}

static cl_int of_argument(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return CL->clGetKernelArgInfo(it->object, it->input_size, name, room, value, size);
}

CASE(described, RULE(opencl_kernel_answers),
     "Each argument has its declared name, type, space and qualifiers") {
  cl_kernel kernel = kernel_of_all("-cl-kernel-arg-info");
  for (size_t i = 0; i < T_COUNT(arguments); ++i) {
    about it = {.state = arguments[i].declared, .object = kernel, of_argument, .input_size = i};
    IS_TEXT(it, CL_KERNEL_ARG_NAME, formatted("name_%zu", i));
    IS_TEXT(it, CL_KERNEL_ARG_TYPE_NAME, arguments[i].type);
    IS(it, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint, arguments[i].space);
    IS(it, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield, arguments[i].qualifiers);
    IS(it, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint, CL_KERNEL_ARG_ACCESS_NONE);
  }
}

CASE(undescribed, RULE(opencl_kernel_answers),
     "Without -cl-kernel-arg-info, an argument is described rightly or said not to be") {
  cl_kernel tiny = kernel_of(built(program_from(TINY_SOURCE), "-D VALUE=1001"), "tiny");
  char name[64] = "";
  cl_int code = ask(FIRST_ARGUMENT, tiny, CL_KERNEL_ARG_NAME, sizeof name, name, NULL);
  EXPECT_CL_AMONG(code, CL_KERNEL_ARG_INFO_NOT_AVAILABLE, CL_SUCCESS);
  if (code == CL_SUCCESS)
    EXPECT_TEXT(name, "out");
}

CASE(sizes, RULE(argument_errors), "Each argument takes the size of its type, and no other") {
  cl_kernel kernel = kernel_of_all("-cl-kernel-arg-info");
  const void *zeros = t_scratch(128);
  for (size_t i = 0; i < T_COUNT(arguments); ++i) {
    size_t size = arguments[i].size;
    if (!size)
      continue;
    IN_ROW ("%s: its size", arguments[i].declared)
      EXPECT_CL(CL_SUCCESS, CL->clSetKernelArg(kernel, i, size, zeros));
    const size_t wrong[] = {0, size + 1, 2 * size, size * 3 / 4};
    static const char *const names[] = {"no bytes", "a byte more", "twice", "three quarters"};
    for (size_t k = 0; k < T_COUNT(wrong); ++k)
      IN_ROW ("%s: %s", arguments[i].declared, names[k])
        EXPECT_CL(CL_INVALID_ARG_SIZE, CL->clSetKernelArg(kernel, i, wrong[k], zeros));
  }
}
