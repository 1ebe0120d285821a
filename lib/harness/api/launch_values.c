// The values that describe a launch: shapes and arguments.
#include "harness/api/signature.h"
#include "harness/check/check.h"

#include <string.h>

static void take_sizes(size_t to[3], t_shape shape, t_shape from) {
  if (shape.dims != from.dims)
    t_cannot_test("a range of %d dimensions is paired with one of %d", shape.dims, from.dims);
  memcpy(to, from.global, sizeof from.global);
}

t_shape t_shape_grouped(t_shape global, t_shape group) {
  take_sizes(global.local, global, group);
  global.grouped = true;
  return global;
}

t_shape t_shape_offset(t_shape shape, t_shape offset) {
  take_sizes(shape.offset, shape, offset);
  return shape;
}

size_t t_shape_items(t_shape shape) {
  size_t items = 1;
  for (int d = 0; d < shape.dims; ++d)
    items *= shape.global[d];
  return items;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "t_arg keeps a value in its low bytes");

t_arg t_arg_of_integer(uint64_t value, size_t size) {
  return (t_arg){.kind = T_ARG_VALUE, .size = size, .small = value, .options = ARG_IS_INTEGER};
}

t_arg t_arg_of_floating(double value, size_t size) {
  t_arg arg = {.kind = T_ARG_VALUE, .size = size, .options = ARG_IS_FLOATING};
  float narrow = (float)value;
  memcpy(&arg.small, size == sizeof narrow ? (void *)&narrow : (void *)&value, size);
  return arg;
}

t_arg t_arg_of_mem(t_mem mem, size_t size) {
  (void)size;
  return (t_arg){.kind = T_ARG_MEMORY, .mem = mem};
}

t_arg t_arg_of_arg(t_arg arg, size_t size) {
  (void)size;
  return arg;
}
