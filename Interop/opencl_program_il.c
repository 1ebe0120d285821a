// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Programs from SPIR-V, and their specialization constants.
#include "opencl_program_facts.h"

// The constants of the module. Its kernel stores each as a 64-bit number.
enum { FLAG, BYTE, SHORT, INT, LONG, FLOAT, CONSTANTS };
#define SPEC_ID(constant) (10 + 7 * (constant))
static const size_t sizes[] = {1, 1, 2, 4, 8, 4};
static const uint64_t defaults[] = {1, 2, 3, 4, 0x500000006, 0x3f800000};
static const uint64_t others[] = {0, 0xfe, 0xfedc, 0xfedcba98, 0xfedcba9876543210, 0xc0490fdb};

// clang-format off
enum {
  OpMemoryModel = 14, OpEntryPoint = 15, OpCapability = 17, OpTypeVoid = 19, OpTypeBool = 20,
  OpTypeInt = 21, OpTypeFloat = 22, OpTypePointer = 32, OpTypeFunction = 33, OpConstant = 43,
  OpSpecConstantTrue = 48, OpSpecConstant = 50, OpFunction = 54, OpFunctionParameter = 55,
  OpFunctionEnd = 56, OpStore = 62, OpInBoundsPtrAccessChain = 70, OpDecorate = 71,
  OpUConvert = 113, OpBitcast = 124, OpSelect = 169, OpLabel = 248, OpReturn = 253,
  Addresses = 4, Kernel = 6, Int64 = 11, Int16 = 22, Int8 = 39,
  Physical64 = 2, OpenCL = 2, SpecId = 1, CrossWorkgroup = 5,
};
// The module's ids. Those from `type` on are one for each constant.
enum {
  kernel = 1, out, entry, nothing, pointer, signature, bits,
  type = 10, constant = 20, number = 30, widened = 40, address = 50, bound = 60,
};
// clang-format on

static uint32_t *emit(uint32_t *end, const uint32_t *words, size_t count) {
  memcpy(end, words, count * sizeof *words);
  *end |= count << 16;
  return end + count;
}
#define OP(...) (end = emit(end, (uint32_t[]){__VA_ARGS__}, T_COUNT(((uint32_t[]){__VA_ARGS__}))))

static binary new_module(void) {
  const uint32_t header[] = {0x07230203, 0x00010000, 0, bound, 0}, wide = type + LONG;
  uint32_t *start = memcpy(t_scratch(2048), header, sizeof header), *end = start + T_COUNT(header);
  static const uint32_t capabilities[] = {Addresses, Kernel, Int64, Int16, Int8};
  for (size_t i = 0; i < T_COUNT(capabilities); ++i)
    OP(OpCapability, capabilities[i]);
  OP(OpMemoryModel, Physical64, OpenCL);
  OP(OpEntryPoint, Kernel, kernel, 'a' | 'l' << 8 | 'l' << 16);
  for (uint32_t i = 0; i < CONSTANTS; ++i)
    OP(OpDecorate, constant + i, SpecId, SPEC_ID(i));
  OP(OpTypeVoid, nothing);
  OP(OpTypeBool, type + FLAG);
  for (uint32_t i = BYTE; i <= LONG; ++i)
    OP(OpTypeInt, type + i, 8 * sizes[i], 0);
  OP(OpTypeFloat, type + FLOAT, 32);
  OP(OpTypePointer, pointer, CrossWorkgroup, wide);
  OP(OpTypeFunction, signature, nothing, pointer);
  for (uint32_t i = 0; i < CONSTANTS; ++i) {
    OP(OpConstant, wide, number + i, i, 0);
    if (i == FLAG)
      OP(OpSpecConstantTrue, type + i, constant + i);
    else if (i == LONG)
      OP(OpSpecConstant, type + i, constant + i, defaults[i], defaults[i] >> 32);
    else
      OP(OpSpecConstant, type + i, constant + i, defaults[i]);
  }
  OP(OpFunction, nothing, kernel, 0, signature);
  OP(OpFunctionParameter, pointer, out);
  OP(OpLabel, entry);
  OP(OpSelect, wide, widened + FLAG, constant + FLAG, number + 1, number);
  OP(OpBitcast, type + INT, bits, constant + FLOAT);
  for (uint32_t i = 0; i < CONSTANTS; ++i) {
    if (i != FLAG && i != LONG)
      OP(OpUConvert, wide, widened + i, i == FLOAT ? bits : constant + i);
    OP(OpInBoundsPtrAccessChain, pointer, address + i, out, number + i);
    OP(OpStore, address + i, i == LONG ? constant + i : widened + i);
  }
  OP(OpReturn);
  OP(OpFunctionEnd);
  return (binary){(end - start) * sizeof *start, (unsigned char *)start};
}

// The driver's copy of the module is overwritten afterwards.
static cl_program from_il(void) {
  require_version(21);
  if (!strstr(TEXT(DEVICE, the_device(), CL_DEVICE_IL_VERSION), "SPIR-V") ||
      OF_DEVICE(cl_uint, ADDRESS_BITS) != 64)
    t_skip("the device takes no 64-bit SPIR-V");
  binary il = new_module();
  cl_program program = own_program(MAKE(clCreateProgramWithIL, the_context(), il.bytes, il.size));
  memset(il.bytes, 0, il.size);
  return program;
}

// The kernel is gone afterwards.
static void expect_stored(cl_program program, const uint64_t *expected) {
  t_scope scope = t_scope_begin();
  cl_kernel all = kernel_of(program, "all");
  t_mem stored = bind_buffer(all, 0, sizeof defaults);
  CL_OK(run_group(all, 1));
  EXPECT_ARRAY(stored, uint64_t, expected);
  t_scope_end(scope);
}

static void specialize(cl_program program, unsigned which, uint64_t value) {
  require_version(22);
  uint64_t *given = T_SCRATCH(uint64_t, 1);
  *given = value;
  CL_OK(CL->clSetProgramSpecializationConstant(program, SPEC_ID(which), sizes[which], given));
  *given = 0x5a5a5a5a5a5a5a5a;
}

CASE(states, RULE(opencl_il),
     "A program from SPIR-V answers each query, and runs however it is built") {
  cl_program program = from_il();
  expect_program("new SPIR-V", program, (program_facts){CL_BUILD_NONE, .il = new_module()});
  expect_program("built SPIR-V", built(program, "-D IGNORED=1"),
                 (program_facts){CL_BUILD_SUCCESS, CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                 .options = "-D IGNORED=1", .kernel = "all", .il = new_module()});
  IN_ROW ("built")
    expect_stored(program, defaults);
  IN_ROW ("compiled and linked") {
    cl_program object = from_il();
    CL_OK(compile(object, ""));
    expect_stored(linked("", 1, &object), defaults);
  }
}

CASE(constants, RULE(opencl_specialization),
     "A constant of each type has its last value at the next build, in that program alone") {
  cl_program program = from_il(), other = from_il();
  for (unsigned i = 0; i < CONSTANTS; ++i) {
    specialize(program, i, 1);
    specialize(program, i, others[i]);
  }
  t_row("each set twice");
  expect_stored(built(program, NULL), others);
  t_row("another program of the module");
  expect_stored(built(other, NULL), defaults);
  t_row("its binary");
  expect_stored(built(loaded(saved(program)), NULL), others);
}

CASE(
    constants_change, RULE(opencl_specialization),
    "A constant that is set after a build changes the next build, and the rest keep their values") {
  cl_program program = from_il();
  uint64_t expected[CONSTANTS];
  memcpy(expected, defaults, sizeof expected);
  specialize(program, LONG, expected[LONG] = others[LONG]);
  specialize(program, FLAG, 0x80); // Any value but zero is true.
  built(program, NULL);
  specialize(program, SHORT, others[SHORT]);
  t_row("before the next build");
  expect_stored(program, expected);
  t_row("after it");
  expected[SHORT] = others[SHORT];
  expect_stored(built(program, NULL), expected);
}

CASE(invalid, RULE(opencl_il), "Each invalid module or constant gives its code") {
  cl_program program = from_il();
  binary il = new_module();
  MAKES_NOTHING("no bytes", CL_INVALID_VALUE, clCreateProgramWithIL, the_context(), NULL, il.size)
  MAKES_NOTHING("no size", CL_INVALID_VALUE, clCreateProgramWithIL, the_context(), il.bytes, 0)
  MAKES_NOTHING("text", CL_INVALID_VALUE, clCreateProgramWithIL, the_context(), TINY_SOURCE, 64)
  require_version(22);
#define WRONG_CONSTANT(condition, code, ...)                                                       \
  GIVES(condition, code, clSetProgramSpecializationConstant, program, __VA_ARGS__)
  WRONG_CONSTANT("an unknown id", CL_INVALID_SPEC_ID, SPEC_ID(INT) + 1, 4, others);
  WRONG_CONSTANT("too small", CL_INVALID_VALUE, SPEC_ID(LONG), 4, others);
  WRONG_CONSTANT("too large", CL_INVALID_VALUE, SPEC_ID(SHORT), 4, others);
  WRONG_CONSTANT("a flag of four bytes", CL_INVALID_VALUE, SPEC_ID(FLAG), 4, others);
  WRONG_CONSTANT("no value", CL_INVALID_VALUE, SPEC_ID(INT), 4, NULL);
}

CASE(absent, RULE(opencl_il), "A device with no intermediate language refuses a valid module") {
  require_version(30);
  if (*TEXT(DEVICE, the_device(), CL_DEVICE_IL_VERSION))
    t_skip("the device has an intermediate language");
  binary il = new_module();
  MAKES_NOTHING("no IL", OR(CL_INVALID_OPERATION, CL_INVALID_VALUE), clCreateProgramWithIL,
                the_context(), il.bytes, il.size)
}
