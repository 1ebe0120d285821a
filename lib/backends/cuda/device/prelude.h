// The kernel language as CUDA, for clang with no toolkit:
//   clang -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_60 -S
//         -Xclang -target-feature -Xclang +ptx63
// The last flag admits the warp instructions that name their lanes.
#ifndef SYCLIT_DEVICE_CUDA_H
#define SYCLIT_DEVICE_CUDA_H

#include "../../../device/language.h"

#define HAS_FP64 1
#define HAS_ATOMIC64 1
#define HAS_GROUP_ALGORITHMS 1
#define HAS_SUB_GROUPS 1
#define HAS_REQUIRED_SUB_GROUPS 0

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
typedef unsigned long size_t;
typedef unsigned long uintptr_t;

#define GLOBAL
#define LOCAL
#define SYCLIT_ON_DEVICE inline __attribute__((device))
#define FUNCTION static SYCLIT_ON_DEVICE

// A launch has one block of dynamic shared memory, and each local argument is an offset into it.
extern __attribute__((shared, aligned(16))) char syclit_shared[];
template <typename T> struct syclit_local {
  uint32_t offset;
  SYCLIT_ON_DEVICE operator T *() const { return (T *)(syclit_shared + offset); }
};
#define LOCAL_PTR(type) syclit_local<type>

#define SYCLIT_KERNEL extern "C" __attribute__((global))
// clang cannot write PTX's .reqntid, so the device does not claim required group sizes.
#define SIZED_KERNEL(dims, name, group, ...) ND_KERNEL(dims, name, __VA_ARGS__)

#define SYCLIT_REGISTER(function, name)                                                            \
  FUNCTION size_t function(int d) {                                                                \
    return (uint32_t)(d == 0   ? __nvvm_read_ptx_sreg_##name##_x()                                 \
                      : d == 1 ? __nvvm_read_ptx_sreg_##name##_y()                                 \
                               : __nvvm_read_ptx_sreg_##name##_z());                               \
  }
SYCLIT_REGISTER(driver_local_id, tid)
SYCLIT_REGISTER(driver_local_size, ntid)
SYCLIT_REGISTER(driver_group_id, ctaid)
SYCLIT_REGISTER(driver_group_count, nctaid)
FUNCTION size_t driver_global_offset(int) { return 0; }
FUNCTION size_t driver_global_size(int d) { return driver_group_count(d) * driver_local_size(d); }
FUNCTION size_t driver_global_id(int d) {
  return driver_group_id(d) * driver_local_size(d) + driver_local_id(d);
}
#define group_barrier() __syncthreads()

// Rounding the product costs up to 4e-6 at |x| = 80, and ex2.approx 2 ulp.
FUNCTION float exp_f(float x) { return __nvvm_ex2_approx_f(x * 1.44269504088896340736F); }

#include "atomics.h"
#include "groups.h"

#include "../../../device/reduction.h"

#endif
