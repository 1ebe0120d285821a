// Kernel arguments.
#include "faults.h"

#define ARGUMENTS ON(clSetKernelArg)

// Passes a value on with these of its bytes cleared.
static void clear_bytes(opencl_call *call, hooks_fault_row *row, size_t first, size_t count) {
  static _Thread_local char altered[4 * KIB];
  if (!call->value || call->size > sizeof altered)
    return;
  memcpy(altered, call->value, call->size);
  memset(altered + first, 0, count);
  WHEN(memcmp(altered, call->value, call->size) != 0);
  call->value = altered;
}

FAULT(struct_tail_lost, argument, "A struct argument loses what follows its last 8-byte word",
      ARGUMENTS) {
  if (call->size > 8)
    clear_bytes(call, row, call->size / 8 * 8, call->size % 8);
}

FAULT(large_argument_cut, argument, "An argument is cut to 256 bytes", ARGUMENTS) {
  if (call->size > 256)
    clear_bytes(call, row, 256, call->size - 256);
}

FAULT(short_argument_is_a_byte, argument, "A 16-bit argument loses its high byte", ARGUMENTS) {
  if (call->size == 2)
    clear_bytes(call, row, 1, 1);
}

FAULT(long_argument_is_48_bits, argument, "A 64-bit argument is cut to the width of an address",
      ARGUMENTS) {
  if (call->size == 8)
    clear_bytes(call, row, 6, 2);
}

FAULT(late_arguments_zero, argument, "32-bit arguments after the 16th are zero", ARGUMENTS) {
  if (call->size == 4 && call->index >= 16)
    clear_bytes(call, row, 0, 4);
}

FAULT(zero_argument_skipped, argument, "Setting an argument to zero keeps its last value",
      ARGUMENTS) {
  static _Thread_local struct {
    cl_kernel kernel;
    uint32_t value;
  } last[8];
  if (call->size != 4 || !call->value || call->index >= HOOKS_LENGTH(last))
    return;
  bool stale = last[call->index].kernel == call->kernel && last[call->index].value;
  last[call->index].kernel = call->kernel;
  memcpy(&last[call->index].value, call->value, 4);
  WHEN(stale && !last[call->index].value);
  answer(call, CL_SUCCESS);
}

FAULT(local_size_halved, argument, "A local argument of over 4 KiB gets half its size", ARGUMENTS) {
  WHEN(!call->value && call->size > 4 * KIB);
  call->size /= 2;
}

FAULT(pointer_argument_aligned, argument, "A pointer argument is rounded down to 16 bytes",
      POINTER_ARGUMENTS) {
  WHEN((uintptr_t)call->value % 16);
  call->value = (const char *)call->value - (uintptr_t)call->value % 16;
}

FAULT(null_pointer_argument_refused, argument,
      "A null value is refused for an argument the size of a pointer", ARGUMENTS,
      POINTER_ARGUMENTS) {
  WHEN(!call->value && (!call->size || call->size == sizeof(cl_mem)));
  answer(call, CL_INVALID_ARG_VALUE);
}

// The body alters `bits`, the value of an argument of `size` bytes.
#define ALTERS_VALUE(name, sentence, type)                                                         \
  static type alter_##name(type bits);                                                             \
  FAULT(name, argument, sentence, ARGUMENTS) {                                                     \
    static _Thread_local type altered;                                                             \
    type given = 0;                                                                                \
    if (!call->value || call->size != sizeof given)                                                \
      return;                                                                                      \
    memcpy(&given, call->value, sizeof given);                                                     \
    altered = alter_##name(given);                                                                 \
    WHEN(altered != given);                                                                        \
    call->value = &altered;                                                                        \
  }                                                                                                \
  static type alter_##name(type bits)

ALTERS_VALUE(negative_zero_argument_lost,
             "An argument that is a float's negative zero becomes zero", uint32_t) {
  return bits == 0x80000000 ? 0 : bits;
}

ALTERS_VALUE(nan_argument_quieted, "An argument that is a float's signalling NaN is made quiet",
             uint32_t) {
  return (bits & 0x7f800000) == 0x7f800000 && (bits & 0x7fffff) ? bits | 0x400000 : bits;
}

ALTERS_VALUE(long_argument_sign_extended, "A 64-bit argument that fits 32 bits is sign-extended",
             uint64_t) {
  return bits >> 31 == 1 ? bits | 0xffffffff00000000 : bits;
}

ALTERS_VALUE(byte_argument_is_a_bool, "An 8-bit argument becomes 0 or 1", uint8_t) {
  return bits != 0;
}

FAULT(local_size_rounded_down, argument,
      "A local argument's size is rounded down to a multiple of 256 bytes", ARGUMENTS) {
  WHEN(!call->value && call->size > 256 && call->size % 256);
  call->size -= call->size % 256;
}

FAULT(local_size_sticks, argument, "A local argument keeps its first size", ARGUMENTS) {
  static _Thread_local struct {
    cl_kernel kernel;
    size_t size;
  } first[8];
  if (call->value || call->size <= sizeof(cl_mem) || call->index >= HOOKS_LENGTH(first))
    return;
  if (first[call->index].kernel != call->kernel) {
    first[call->index].kernel = call->kernel;
    first[call->index].size = call->size;
  }
  WHEN(call->size > first[call->index].size);
  call->size = first[call->index].size;
}

AFTER_SUCCESS(argument_ignores_sub_buffer_origin, argument,
              "A kernel sees a sub-buffer from its parent's origin",
              ON(clCreateSubBuffer, clReleaseMemObject), ARGUMENTS) {
  static cl_mem _Atomic latest;
  if (call->id == ID_clCreateSubBuffer)
    latest = origin_of(call->made) ? call->made : latest;
  else if (call->mem == latest)
    latest = NULL;
  cl_mem sub_buffer = latest;
  WHEN(call->kernel && sub_buffer && call->value && call->size == sizeof(cl_mem) &&
       *(const cl_mem *)call->value == sub_buffer);
  driver->clSetKernelArg(call->kernel, call->index, sizeof(cl_mem),
                         (const void *)&(cl_mem){parent_of(sub_buffer)});
}

FAULT(clone_loses_arguments, argument, "A cloned kernel has no arguments set", ON(clCloneKernel)) {
  char name[256];
  WHEN(driver->clGetKernelInfo(call->kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) ==
       CL_SUCCESS);
  call->made = driver->clCreateKernel(program_of(call->kernel), name, &call->code);
  call->answered = true;
}
