// Launching kernels. lib/device/language.h says how to write one.
#ifndef SYCLIT_KERNEL_H
#define SYCLIT_KERNEL_H

#include <syclit/queue.h>

T_BEGIN_C

// "add" names a kernel of the test itself; "core.add" one in lib/kernels/core.c, which a driver
// compiles once for the whole suite. Outside TRY, the case skips if the subject refuses a group
// that is past the limits that it states.
t_event t_launch(t_queue queue, const char *kernel, t_shape shape, t_args args, t_after after);
// Compiles and loads a kernel now, not at its first launch.
void t_kernel_load(const char *kernel);
// `group` is a RANGE of the kernel's dimensions: the group that the sub-group answers are about.
t_kernel_info t_kernel_query(const char *kernel, t_shape group);

// RANGE(8, 16): the last index is the fastest. A SINGLE_TASK is launched with RANGE(1).
#define RANGE(...)                                                                                 \
  ((t_shape){.dims = sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t), .global = {__VA_ARGS__}})
// ND_RANGE(RANGE(8, 16), RANGE(4, 8))
t_shape t_shape_grouped(t_shape global, t_shape group);
#define ND_RANGE(global, group) t_shape_grouped(global, group)
// OFFSET(RANGE(8, 16), RANGE(1, 2))
t_shape t_shape_offset(t_shape shape, t_shape offset);
#define OFFSET(shape, offset) t_shape_offset(shape, offset)
size_t t_shape_items(t_shape shape);

// ARGS(data, 2, 0.5f, LOCAL_BYTES(256), VALUE(a_struct)), up to 16. A number keeps its C type,
// which must be the size of the parameter's.
#define ARGS(...) ARGS_EACH(T_ARG_COUNT(__VA_ARGS__), ((t_arg[]){T_ARG_EACH(__VA_ARGS__)}))
#define ARGS_EACH(count, items) ((t_args){count, items})
#define NO_ARGS ARGS_EACH(0, NULL)
#define LOCAL_BYTES(bytes) ((t_arg){.kind = T_ARG_LOCAL, .size = (bytes)})
#define VALUE(lvalue) ((t_arg){.kind = T_ARG_VALUE, .size = sizeof(lvalue), .large = &(lvalue)})
#define NULL_POINTER ((t_arg){.kind = T_ARG_MEMORY})

t_arg t_arg_of_integer(uint64_t value, size_t size);
t_arg t_arg_of_floating(double value, size_t size);
t_arg t_arg_of_mem(t_mem mem, size_t size);
t_arg t_arg_of_arg(t_arg arg, size_t size);

// clang-format off
#define ARG(x)                                                                                     \
  _Generic((x), t_mem: t_arg_of_mem, t_arg: t_arg_of_arg, float: t_arg_of_floating,                \
           double: t_arg_of_floating, default: t_arg_of_integer)(x, sizeof(__typeof__(x)))
#define T_ARG_COUNT(...) T_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define T_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, ...) q
#define T_JOIN(a, b) a##b
#define T_ARG_TIMES(count) T_JOIN(T_ARG_, count)
#define T_ARG_EACH(...) T_ARG_TIMES(T_ARG_COUNT(__VA_ARGS__))(__VA_ARGS__)
#define T_ARG_1(x) ARG(x)
#define T_ARG_2(x, ...) ARG(x), T_ARG_1(__VA_ARGS__)
#define T_ARG_3(x, ...) ARG(x), T_ARG_2(__VA_ARGS__)
#define T_ARG_4(x, ...) ARG(x), T_ARG_3(__VA_ARGS__)
#define T_ARG_5(x, ...) ARG(x), T_ARG_4(__VA_ARGS__)
#define T_ARG_6(x, ...) ARG(x), T_ARG_5(__VA_ARGS__)
#define T_ARG_7(x, ...) ARG(x), T_ARG_6(__VA_ARGS__)
#define T_ARG_8(x, ...) ARG(x), T_ARG_7(__VA_ARGS__)
#define T_ARG_9(x, ...) ARG(x), T_ARG_8(__VA_ARGS__)
#define T_ARG_10(x, ...) ARG(x), T_ARG_9(__VA_ARGS__)
#define T_ARG_11(x, ...) ARG(x), T_ARG_10(__VA_ARGS__)
#define T_ARG_12(x, ...) ARG(x), T_ARG_11(__VA_ARGS__)
#define T_ARG_13(x, ...) ARG(x), T_ARG_12(__VA_ARGS__)
#define T_ARG_14(x, ...) ARG(x), T_ARG_13(__VA_ARGS__)
#define T_ARG_15(x, ...) ARG(x), T_ARG_14(__VA_ARGS__)
#define T_ARG_16(x, ...) ARG(x), T_ARG_15(__VA_ARGS__)
// clang-format on

T_END_C

#endif
