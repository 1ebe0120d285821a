// The kernel language as OpenCL C. The driver's own compiler reads this text.
#ifndef SYCLIT_DEVICE_OPENCL_H
#define SYCLIT_DEVICE_OPENCL_H

#include "../../../device/language.h"

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define HAS_FP64 1
#else
#define HAS_FP64 0
#endif

typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;

#define GLOBAL __global
#define LOCAL __local
#define LOCAL_PTR(type) __local type *
#define FUNCTION static inline

#define SYCLIT_KERNEL __kernel
#define SIZED_KERNEL(dims, name, group, ...)                                                       \
  __attribute__((reqd_work_group_size(SYCLIT_REVERSED_##dims group)))                              \
  ND_KERNEL(dims, name, __VA_ARGS__)

#define driver_global_id get_global_id
#define driver_global_size get_global_size
#define driver_global_offset get_global_offset
#define driver_local_id get_local_id
#define driver_local_size get_local_size
#define driver_group_id get_group_id
#define driver_group_count get_num_groups
#define group_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define exp_f(x) exp((float)(x))

#include "atomics.h"
#include "groups.h"

#include "../../../device/reduction.h"

#endif
