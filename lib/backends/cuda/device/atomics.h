// Atomics as CUDA. Each is one atom instruction on a generic address.
#define SYCLIT_ATOMIC(type, ours, theirs)                                                          \
  FUNCTION type ours(type *at, type value) { return theirs(at, value, __ATOMIC_RELAXED); }
#define SYCLIT_ATOMICS(type)                                                                       \
  SYCLIT_ATOMIC(type, fetch_add, __atomic_fetch_add)                                               \
  SYCLIT_ATOMIC(type, fetch_sub, __atomic_fetch_sub)                                               \
  SYCLIT_ATOMIC(type, fetch_min, __atomic_fetch_min)                                               \
  SYCLIT_ATOMIC(type, fetch_max, __atomic_fetch_max)                                               \
  SYCLIT_ATOMIC(type, fetch_and, __atomic_fetch_and)                                               \
  SYCLIT_ATOMIC(type, fetch_or, __atomic_fetch_or)                                                 \
  SYCLIT_ATOMIC(type, fetch_xor, __atomic_fetch_xor)                                               \
  SYCLIT_ATOMIC(type, fetch_set, __atomic_exchange_n)                                              \
  FUNCTION type compare_swap(type *at, type expected, type desired) {                              \
    __atomic_compare_exchange_n(at, &expected, desired, false, __ATOMIC_RELAXED,                   \
                                __ATOMIC_RELAXED);                                                 \
    return expected;                                                                               \
  }

SYCLIT_ATOMICS(int32_t)
SYCLIT_ATOMICS(uint32_t)
SYCLIT_ATOMICS(int64_t)
SYCLIT_ATOMICS(uint64_t)

FUNCTION float fetch_add(float *at, float value) { return __nvvm_atom_add_gen_f(at, value); }
// This one needs sm_60.
FUNCTION double fetch_add(double *at, double value) { return __nvvm_atom_add_gen_d(at, value); }
