// Launches of the wrong size, or run the wrong number of times.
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

SIZES(group_count_wraps_in_second, scale,
      "The number of groups in the second dimension is kept in 8 bits") {
  if (call->local && s->local[1] && s->global[1] / s->local[1] > UINT8_MAX)
    s->global[1] = (s->global[1] / s->local[1] % 256 + 1) * s->local[1];
}

SIZES(large_plane_loses_row, scale, "A 2D range of over a million items loses its last row") {
  if (call->dims == 2 && !call->local && s->global[1] > 1 && s->global[0] * s->global[1] > MIB)
    s->global[1]--;
}

SIZES(deep_group_flattened, launch, "A group is at most 64 items deep") {
  while (s->local[2] > 64 && s->local[2] % 2 == 0)
    s->local[2] /= 2;
}

SIZES(empty_dimension_becomes_one, launch, "An empty range runs one row") {
  for (int i = 0; i < 3; i++)
    if (!s->global[i])
      s->global[i] = s->local[i];
}

FAULT(offset_sticks, launch, "A launch with no offset keeps the kernel's last one", LAUNCHES) {
  static _Thread_local struct {
    cl_kernel kernel;
    size_t offset[3];
  } last;
  if (call->dims < 1 || call->dims > 3)
    return;
  if (call->global_offset && call->global_offset[0]) {
    last.kernel = call->kernel;
    memcpy(last.offset, call->global_offset, call->dims * sizeof(size_t));
    return;
  }
  WHEN(last.kernel == call->kernel);
  call->global_offset = last.offset;
}

FAULT(launch_1000_lost, scale, "Every 1000th launch is lost", LAUNCHES) {
  WHEN(EVERY(1000));
  skip_work(call);
}
