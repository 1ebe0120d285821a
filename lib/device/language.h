// The kernel language: C that is also valid as C++, plus the names below. One text becomes OpenCL C
// and SPIR-V, PTX (both in lib/backends/*/device) or SYCL kernels (lib/sycl/kernel.hpp). This file
// holds what the drivers share.
//
// Kernels, with `dims` a literal 1, 2 or 3 and at least one parameter:
//   RANGE_KERNEL(dims, name, parameters...)            launched with RANGE; no group functions
//   ND_KERNEL(dims, name, parameters...)               launched with ND_RANGE
//   SIZED_KERNEL(dims, name, (4, 8), parameters...)    an ND_KERNEL that requires this group
//   SUB_GROUP_KERNEL(dims, name, 16, parameters...)    one that requires this sub-group size
//   SINGLE_TASK(name, parameters...)
//   FUNCTION int twice(int x)                          a helper; it cannot ask for ids or sizes
// A kernel may not share its name with a built-in function of OpenCL C, such as step or mix.
// Parameters: numbers (the stdint.h names work), structs, `GLOBAL int *` and `LOCAL_PTR(int)`. A
// LOCAL_PTR converts to `LOCAL int *` and can be indexed.
//
// Ids and sizes, last index fastest:
//   global_id(d) global_size(d) global_offset(d) global_linear_id()
//   local_id(d) local_size(d) local_linear_id() group_id(d) group_count(d) group_linear_id()
//   group_barrier()                                    orders local and global memory
// Relaxed atomics on GLOBAL or LOCAL 32-bit and (HAS_ATOMIC64) 64-bit integers, giving the old
// value:
//   fetch_add fetch_sub fetch_min fetch_max fetch_and fetch_or fetch_xor fetch_set (pointer, value)
//   compare_swap(pointer, expected, desired); fetch_add also on GLOBAL float and double
// With `op` one of plus, minimum and maximum (HAS_GROUP_ALGORITHMS):
//   group_reduce(op, x) group_scan_inclusive(op, x) group_scan_exclusive(op, x)
//   group_broadcast(x, local_linear_id) group_any(condition) group_all(condition)
// Sub-groups (HAS_SUB_GROUPS):
//   sub_group_id() sub_group_count() sub_group_local_id() sub_group_size() sub_group_max_size()
//   sub_group_sync() sub_group_pick(x, sub_group_local_id) sub_group_reduce(op, x)
//   sub_group_scan_inclusive(op, x) sub_group_scan_exclusive(op, x)
// Maths: exp_f(x), within 2e-5 of the true value, relatively, for |x| up to 80.
//
// HAS_FP64, HAS_ATOMIC64, HAS_GROUP_ALGORITHMS, HAS_SUB_GROUPS and HAS_REQUIRED_SUB_GROUPS are 0 or
// 1. Put a kernel that needs one under `#if`, and t_require the feature in its case.
#ifndef SYCLIT_DEVICE_LANGUAGE_H
#define SYCLIT_DEVICE_LANGUAGE_H

// A kernel's body must know its number of dimensions to flip an index. The size of a last, unused
// parameter carries it, and the host passes that argument.
typedef unsigned char syclit_dims_1;
typedef unsigned short syclit_dims_2;
typedef unsigned int syclit_dims_3;
#define SYCLIT_PARAMETERS(dims, ...) (__VA_ARGS__, syclit_dims_##dims syclit_dims)
#define SYCLIT_DIMS (sizeof(syclit_dims) == 4 ? 3 : (int)sizeof(syclit_dims))
#define SYCLIT_FLIP(d) (SYCLIT_DIMS - 1 - (d))

#define SYCLIT_REVERSED_1(a) a, 1, 1
#define SYCLIT_REVERSED_2(a, b) b, a, 1
#define SYCLIT_REVERSED_3(a, b, c) c, b, a

// Each prelude defines SYCLIT_KERNEL and the driver_ functions, whose first index is the fastest.
#define ND_KERNEL(dims, name, ...) SYCLIT_KERNEL void name SYCLIT_PARAMETERS(dims, __VA_ARGS__)
#define RANGE_KERNEL ND_KERNEL
#define SINGLE_TASK(name, ...) ND_KERNEL(1, name, __VA_ARGS__)

#define global_id(d) driver_global_id(SYCLIT_FLIP(d))
#define global_size(d) driver_global_size(SYCLIT_FLIP(d))
#define global_offset(d) driver_global_offset(SYCLIT_FLIP(d))
#define local_id(d) driver_local_id(SYCLIT_FLIP(d))
#define local_size(d) driver_local_size(SYCLIT_FLIP(d))
#define group_id(d) driver_group_id(SYCLIT_FLIP(d))
#define group_count(d) driver_group_count(SYCLIT_FLIP(d))

#define SYCLIT_LINEAR(id, size)                                                                    \
  (id(0) + (SYCLIT_DIMS < 2 ? 0 : size(0) * (id(1) + (SYCLIT_DIMS < 3 ? 0 : size(1) * id(2)))))
#define SYCLIT_UNSHIFTED_ID(d) (driver_global_id(d) - driver_global_offset(d))
#define global_linear_id() SYCLIT_LINEAR(SYCLIT_UNSHIFTED_ID, driver_global_size)
#define local_linear_id() SYCLIT_LINEAR(driver_local_id, driver_local_size)
#define group_linear_id() SYCLIT_LINEAR(driver_group_id, driver_group_count)

#endif
