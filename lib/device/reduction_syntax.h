// Reductions in the kernel language. reduction.h gives them their meaning on a driver, and
// lib/sycl/reduction.hpp on SYCL.
//
//   RANGE_REDUCTION(1, sum, REDUCE(int, total, plus), PARAMETER(GLOBAL const int *, data)) {
//     COMBINE(total, data[item_id(0)]);
//   }
//
// Kernels, with up to 12 variables and parameters in the order of the launch's arguments:
//   RANGE_REDUCTION(dims, name, ...)       launched with RANGE
//   ND_REDUCTION(dims, name, ...)          launched with ND_RANGE; has all that an ND_KERNEL has
// Variables and parameters:
//   REDUCE(type, name, op)                 on SYCL the variable is USM...
//   REDUCE_BUFFER(type, name, op)          ...or a buffer. A driver takes either for both.
//   REDUCE_SPAN(type, name, op, count)     `count` independent variables in USM
//   PARAMETER(type, name)                  any parameter of an ordinary kernel
// Operators:
//   plus multiplies bit_and bit_or bit_xor logical_and logical_or minimum maximum
//   CUSTOM(function)                       a FUNCTION of two values, with no identity
//   WITH_IDENTITY(op, value)               either of the above, with this identity
// In the body:
//   COMBINE(name, value) COMBINE_AT(name, index, value)
//   item_id(d) item_range(d) item_linear_id()
// The item_ names stand for global_id and its kin, which a RANGE_REDUCTION lacks: there one of the
// driver's work-items runs the body for many items.
#ifndef SYCLIT_DEVICE_REDUCTION_SYNTAX_H
#define SYCLIT_DEVICE_REDUCTION_SYNTAX_H

#define REDUCE(type, name, op) (VARIABLE, type, name, op, 1, pointer)
#define REDUCE_BUFFER(type, name, op) (VARIABLE, type, name, op, 1, buffer)
#define REDUCE_SPAN(type, name, op, count) (VARIABLE, type, name, op, count, span)
#define PARAMETER(type, name) (PLAIN, type, name)

#define SYCLIT_NOTHING(...)
#define SYCLIT_CONTENTS(...) __VA_ARGS__

// Expands to step_VARIABLE(kernel, index, type, name, op, count, storage) or to
// step_PLAIN(kernel, index, type, name) for each entry.
// clang-format off
#define SYCLIT_ENTRIES(step, kernel, ...)                                                          \
  SYCLIT_13TH(__VA_ARGS__, SYCLIT_ENTRIES_12, SYCLIT_ENTRIES_11, SYCLIT_ENTRIES_10,                \
              SYCLIT_ENTRIES_9, SYCLIT_ENTRIES_8, SYCLIT_ENTRIES_7, SYCLIT_ENTRIES_6,              \
              SYCLIT_ENTRIES_5, SYCLIT_ENTRIES_4, SYCLIT_ENTRIES_3, SYCLIT_ENTRIES_2,              \
              SYCLIT_ENTRIES_1, none)(step, kernel, 0, __VA_ARGS__)
#define SYCLIT_13TH(a, b, c, d, e, f, g, h, i, j, k, l, m, ...) m
#define SYCLIT_ENTRY_OF(step, kernel, index, kind, ...) step##_##kind(kernel, index, __VA_ARGS__)
#define SYCLIT_ENTRY(...) SYCLIT_ENTRY_OF(__VA_ARGS__)
#define SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRY(s, k, (i), SYCLIT_CONTENTS x)
#define SYCLIT_ENTRIES_2(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_1(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_3(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_2(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_4(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_3(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_5(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_4(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_6(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_5(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_7(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_6(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_8(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_7(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_9(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_8(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_10(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_9(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_11(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_10(s, k, i + 1, __VA_ARGS__)
#define SYCLIT_ENTRIES_12(s, k, i, x, ...) SYCLIT_ENTRIES_1(s, k, i, x) SYCLIT_ENTRIES_11(s, k, i + 1, __VA_ARGS__)
// clang-format on

#endif
