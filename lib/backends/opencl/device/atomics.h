// Atomics as OpenCL C.
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define HAS_ATOMIC64 1
#else
#define HAS_ATOMIC64 0
#endif

#define SYCLIT_OVERLOAD FUNCTION __attribute__((overloadable))
#define SYCLIT_ATOMIC(space, type, ours, theirs)                                                   \
  SYCLIT_OVERLOAD type ours(space type *at, type value) { return theirs(at, value); }
#define SYCLIT_ATOMICS_IN(space, type, prefix)                                                     \
  SYCLIT_ATOMIC(space, type, fetch_add, prefix##add)                                               \
  SYCLIT_ATOMIC(space, type, fetch_sub, prefix##sub)                                               \
  SYCLIT_ATOMIC(space, type, fetch_min, prefix##min)                                               \
  SYCLIT_ATOMIC(space, type, fetch_max, prefix##max)                                               \
  SYCLIT_ATOMIC(space, type, fetch_and, prefix##and)                                               \
  SYCLIT_ATOMIC(space, type, fetch_or, prefix## or)                                                \
  SYCLIT_ATOMIC(space, type, fetch_xor, prefix## xor)                                              \
  SYCLIT_ATOMIC(space, type, fetch_set, prefix##xchg)                                              \
  SYCLIT_OVERLOAD type compare_swap(space type *at, type expected, type desired) {                 \
    return prefix##cmpxchg(at, expected, desired);                                                 \
  }
#define SYCLIT_ATOMICS(type, prefix)                                                               \
  SYCLIT_ATOMICS_IN(GLOBAL, type, prefix) SYCLIT_ATOMICS_IN(LOCAL, type, prefix)

// Core OpenCL C has no floating add. Each round that fails means another item's add succeeded.
#define SYCLIT_FLOATING_ADD(type, bits)                                                            \
  SYCLIT_OVERLOAD type fetch_add(GLOBAL type *at, type value) {                                    \
    bits seen = 0, expected;                                                                       \
    do {                                                                                           \
      expected = seen;                                                                             \
      seen = compare_swap((GLOBAL bits *)at, expected, as_##bits(as_##type(expected) + value));    \
    } while (seen != expected);                                                                    \
    return as_##type(seen);                                                                        \
  }

SYCLIT_ATOMICS(int, atomic_)
SYCLIT_ATOMICS(uint, atomic_)
SYCLIT_FLOATING_ADD(float, uint)
#if HAS_ATOMIC64
SYCLIT_ATOMICS(long, atom_)
SYCLIT_ATOMICS(ulong, atom_)
#if HAS_FP64
SYCLIT_FLOATING_ADD(double, ulong)
#endif
#endif
