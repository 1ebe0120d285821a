// Launch sizes and kernel arguments.
#include "faults.h"

// A launch's sizes, where a fault can change them. Dimensions that are not in use hold 1.
typedef struct sizes {
  size_t offset[3], global[3], local[3];
} sizes;

// The body alters `s`. The fault fires if that changes anything.
#define SIZES(name, category, sentence)                                                            \
  static void alter_##name(const opencl_call *call, sizes *s);                                     \
  FAULT(name, category, sentence, LAUNCHES) { alter_sizes(call, row, alter_##name); }              \
  static void alter_##name(__attribute__((unused)) const opencl_call *call, sizes *s)

static void alter_sizes(opencl_call *call, hooks_fault_row *row,
                        void (*alter)(const opencl_call *, sizes *)) {
  if (!call->global || call->dims < 1 || call->dims > 3)
    return;
  sizes given = {{0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
  for (cl_uint i = 0; i < call->dims; i++) {
    given.offset[i] = call->global_offset ? call->global_offset[i] : 0;
    given.global[i] = call->global[i];
    given.local[i] = call->local ? call->local[i] : 1;
  }
  static _Thread_local sizes altered;
  altered = given;
  alter(call, &altered);
  WHEN(memcmp(&given, &altered, sizeof given) != 0);
  call->global_offset = altered.offset;
  call->global = altered.global;
  if (call->local)
    call->local = altered.local;
}

static void swap(size_t *values, int a, int b) {
  size_t held = values[a];
  values[a] = values[b];
  values[b] = held;
}

SIZES(third_offset_ignored, launch, "The global offset of the third dimension is ignored") {
  s->offset[2] = 0;
}

SIZES(offset_needs_group_size, launch, "The global offset is ignored when no group size is given") {
  if (!call->local)
    memset(s->offset, 0, sizeof s->offset);
}

SIZES(offset_in_whole_groups, launch, "The global offset is rounded down to whole groups") {
  if (s->local[0])
    s->offset[0] -= s->offset[0] % s->local[0];
}

SIZES(offset_is_32_bits, launch, "The global offset is kept in 32 bits") {
  s->offset[0] = (uint32_t)s->offset[0];
}

SIZES(offsets_swapped, launch, "The two global offsets of a 2D launch are swapped") {
  if (call->dims == 2)
    swap(s->offset, 0, 1);
}

SIZES(outer_dimensions_swapped, launch, "The second and third dimensions of a launch are swapped") {
  if (call->dims == 3) {
    swap(s->global, 1, 2);
    swap(s->local, 1, 2);
  }
}

SIZES(group_sizes_swapped, launch, "The group sizes of a 2D launch are swapped when both divide") {
  if (call->dims == 2 && s->local[0] && s->local[1] && s->global[0] % s->local[1] == 0 &&
      s->global[1] % s->local[0] == 0)
    swap(s->local, 0, 1);
}

SIZES(large_group_halved, launch, "A group of over 256 items is split in two") {
  if (s->local[0] > 256 && s->local[0] % 2 == 0)
    s->local[0] /= 2;
}

SIZES(range_rounded_up, launch,
      "An odd range of over 1024 items is rounded up to a multiple of 16") {
  if (!call->local && s->global[0] > 1024 && s->global[0] % 2)
    s->global[0] = (s->global[0] + 15) / 16 * 16;
}

SIZES(range_rounded_down, launch,
      "A range of over 65536 items is rounded down to a multiple of 64") {
  if (!call->local && s->global[0] > 65536)
    s->global[0] -= s->global[0] % 64;
}

SIZES(group_count_clamped, scale, "A launch has at most 65535 groups in its first dimension") {
  if (call->local && s->local[0] && s->global[0] / s->local[0] > UINT16_MAX)
    s->global[0] = UINT16_MAX * s->local[0];
}

SIZES(second_range_clamped, scale, "A range is cut to 65535 items in its second dimension") {
  if (!call->local && s->global[1] > UINT16_MAX)
    s->global[1] = UINT16_MAX;
}

SIZES(range_is_24_bits, scale, "A range is cut to 2^24 items") {
  if (s->global[0] > 16 * MIB && !call->local)
    s->global[0] = 16 * MIB;
}

SIZES(uneven_range_trimmed, error, "A range that its groups do not divide is trimmed to fit") {
  if (s->local[0] && s->global[0] > s->local[0])
    s->global[0] -= s->global[0] % s->local[0];
}

FAULT(flat_dimension_dropped, launch, "A 2D launch with one column becomes a 1D launch", LAUNCHES) {
  WHEN(call->dims == 2 && call->global && call->global[0] == 1 && call->global[1] > 1);
  call->dims = 1;
  call->global++;
  call->local = call->local ? call->local + 1 : NULL;
  call->global_offset = call->global_offset ? call->global_offset + 1 : NULL;
}

FAULT(unit_group_ignored, launch, "A group size of one is taken for no group size", LAUNCHES) {
  WHEN(call->dims == 1 && call->local && call->global && call->local[0] == 1 &&
       call->global[0] > 1);
  call->local = NULL;
}

FAULT(launch_512_runs_twice, scale, "Every 512th launch runs twice", LAUNCHES) {
  WHEN(EVERY(512));
  cl_event *event_out = call->event_out;
  call->event_out = NULL;
  pass_on(call);
  driver->clEnqueueBarrierWithWaitList(call->queue, 0, NULL, NULL);
  call->event_out = event_out;
  pass_on(call);
}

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

FAULT(null_pointer_argument_refused, argument, "A null pointer is refused as an argument",
      POINTER_ARGUMENTS) {
  WHEN(!call->value);
  answer(call, CL_INVALID_ARG_VALUE);
}
