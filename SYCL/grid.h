// A buffer of ints beside a model of what it must hold, and boxes to cut from it.
#ifndef SYCL_GRID_H
#define SYCL_GRID_H

#include <string.h>
#include <syclit/sycl.h>

// Every box lies in a buffer of this many ints.
enum { INTS = 5 * 7 * 11, BYTES = INTS * sizeof(int) };

static const char *const action_names[] = {"no command", "kernel", "host task",
                                           "copy",       "fill",   "update_host"};
static const char *const source_names[] = {
    "range",     "pointer",   "use_host_ptr", "const pointer",
    "container", "iterators", "shared_ptr",   "abandoned shared_ptr"};

typedef struct grid {
  t_mem mem;
  int *model;
  int *host; // What the buffer was constructed from.
} grid;

// Values that differ from place to place and from call to call.
static inline int *fresh_ints(size_t count) {
  static _Atomic unsigned calls;
  int *values = T_SCRATCH(int, count);
  t_pattern(values, count * sizeof(int), ++calls, 0);
  return values;
}

static inline int *copy_of(const int *values, size_t count) {
  return memcpy(T_SCRATCH(int, count), values, count * sizeof(int));
}

static inline t_mem ints_at(const int *values, size_t count) {
  return t_plain(values, count * sizeof(int));
}

static inline size_t ints_in(grid data) { return data.mem.size / sizeof(int); }

// Host memory starts `shift` ints into a page, so that no verdict depends on what malloc gave.
static inline grid grid_shifted(t_source source, size_t count, size_t shift) {
  enum { PAGE = 4096 };
  char *room = t_scratch(PAGE + (shift + count) * sizeof(int));
  int *host = (int *)(room + (PAGE - (uintptr_t)room % PAGE)) + shift, *model = fresh_ints(count);
  memcpy(host, model, count * sizeof(int));
  return (grid){t_buffer_from(source, host, count * sizeof(int)), model, host};
}

static inline grid grid_from(t_source source, size_t count) {
  return grid_shifted(source, count, 0);
}

static inline grid grid_new(void) { return grid_from(T_FROM_POINTER, INTS); }

// A sub-buffer, which shares its parent's model.
static inline grid grid_part(grid whole, size_t first, size_t count) {
  t_accessor box = {whole.mem, .range = RANGE(count), .offset = RANGE(first)};
  return (grid){t_sub_buffer_of(box), whole.model + first, whole.host + first};
}

// The ints between the places where a sub-buffer may start.
static inline size_t aligned_ints(void) {
  return (t_device()->buffer_alignment + sizeof(int) - 1) / sizeof(int);
}

#define EXPECT_GRID(data) EXPECT_ARRAY((data).mem, int, (data).model)
#define EXPECT_INTS(actual, count, expected) EXPECT_ARRAY(ints_at(actual, count), int, expected)

// Whole rows and slices matter, since a runtime may treat those as one run of bytes.
static const struct box {
  const char *name;
  int dims;
  size_t extent[3], range[3], offset[3];
} boxes[] = {
    {"1-D, whole", 1, {INTS}, {INTS}, {0}},
    {"1-D, inside", 1, {INTS}, {101}, {13}},
    {"1-D, last element", 1, {INTS}, {1}, {INTS - 1}},
    {"2-D, whole", 2, {35, 11}, {35, 11}, {0, 0}},
    {"2-D, inside", 2, {35, 11}, {6, 4}, {3, 5}},
    {"2-D, first corner", 2, {35, 11}, {6, 4}, {0, 0}},
    {"2-D, whole rows", 2, {35, 11}, {4, 11}, {9, 0}},
    {"2-D, last column", 2, {35, 11}, {35, 1}, {0, 10}},
    {"3-D, whole", 3, {5, 7, 11}, {5, 7, 11}, {0, 0, 0}},
    {"3-D, inside", 3, {5, 7, 11}, {2, 3, 4}, {1, 2, 5}},
    {"3-D, last corner", 3, {5, 7, 11}, {4, 2, 3}, {1, 5, 8}},
    {"3-D, whole rows", 3, {5, 7, 11}, {3, 2, 11}, {2, 4, 0}},
    {"3-D, whole slices", 3, {5, 7, 11}, {2, 7, 11}, {3, 0, 0}},
    {"3-D, one in each slice", 3, {5, 7, 11}, {5, 1, 1}, {0, 3, 6}},
};
#define EACH_BOX(box) for (const struct box *box = boxes; box < boxes + T_COUNT(boxes); ++box)

static inline t_shape shape_of(int dims, const size_t sizes[3]) {
  return (t_shape){.dims = dims, .global = {sizes[0], sizes[1], sizes[2]}};
}

static inline t_accessor box_in(grid data, const struct box *box, t_access mode) {
  return (t_accessor){data.mem, mode, .extent = shape_of(box->dims, box->extent),
                      .range = shape_of(box->dims, box->range),
                      .offset = shape_of(box->dims, box->offset)};
}

static inline t_accessor span_in(grid data, size_t first, size_t count, t_access mode) {
  return (t_accessor){data.mem, mode, .range = RANGE(count), .offset = RANGE(first)};
}

static inline t_accessor all_of(grid data, t_access mode) {
  return (t_accessor){.buffer = data.mem, .mode = mode};
}

static inline size_t elements_of(t_accessor accessor) {
  return accessor.range.dims ? t_shape_items(accessor.range) : accessor.buffer.size / sizeof(int);
}

// Where an accessor's element `i` lies in its buffer.
static inline size_t place_of(t_accessor accessor, size_t i) {
  if (accessor.range.dims == 0)
    return i;
  size_t place = 0, stride = 1;
  for (int d = accessor.range.dims - 1; d >= 0; --d) {
    place += (accessor.offset.global[d] + i % accessor.range.global[d]) * stride;
    i /= accessor.range.global[d];
    stride *= accessor.extent.global[d];
  }
  return place;
}

// The model's values under an accessor, in its order.
static inline int *model_read(grid data, t_accessor accessor) {
  int *values = T_SCRATCH(int, elements_of(accessor));
  for (size_t i = 0; i < elements_of(accessor); ++i)
    values[i] = data.model[place_of(accessor, i)];
  return values;
}

static inline void model_write(grid data, t_accessor accessor, const int *values, size_t count) {
  for (size_t i = 0; i < count; ++i)
    data.model[place_of(accessor, i)] = values[i];
}

static inline int advanced(int old, int value, size_t i) {
  return (int)(3U * (unsigned)old + (unsigned)value + i);
}

// Does to the model what a group's fill, or its visit of a writable accessor, does to the buffer.
static inline t_group modelled(grid data, t_group group) {
  bool keeps_old = group.to.mode == T_READ_WRITE && !group.to.no_init;
  for (size_t i = 0; i < elements_of(group.to); ++i) {
    int *at = &data.model[place_of(group.to, i)];
    *at = group.action == T_DO_FILL ? group.value : advanced(keeps_old ? *at : 0, group.value, i);
  }
  return group;
}

// A kernel that changes every element, in a way that does not commute with another change.
static inline t_event update(t_queue queue, grid data, t_after after) {
  return t_submit_group(
      queue, modelled(data, (t_group){T_DO_KERNEL, all_of(data, T_READ_WRITE), .value = 5}), after);
}

#endif
