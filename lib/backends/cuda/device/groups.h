// Sub-groups and group algorithms as CUDA. A sub-group is a warp; a group's last may be partial.
// CUDA has only shuffles and barriers, so reductions and scans are built from those here.
enum { SYCLIT_WARP = 32 };

FUNCTION uint32_t syclit_group_items() {
  return driver_local_size(0) * driver_local_size(1) * driver_local_size(2);
}
FUNCTION uint32_t syclit_item() {
  return driver_local_id(0) +
         driver_local_size(0) * (driver_local_id(1) + driver_local_size(1) * driver_local_id(2));
}

FUNCTION uint32_t sub_group_id() { return syclit_item() / SYCLIT_WARP; }
FUNCTION uint32_t sub_group_count() { return (syclit_group_items() - 1) / SYCLIT_WARP + 1; }
FUNCTION uint32_t sub_group_local_id() { return __nvvm_read_ptx_sreg_laneid(); }
FUNCTION uint32_t sub_group_max_size() { return SYCLIT_WARP; }
FUNCTION uint32_t sub_group_size() {
  uint32_t rest = syclit_group_items() - sub_group_id() * SYCLIT_WARP;
  return rest < SYCLIT_WARP ? rest : SYCLIT_WARP;
}
FUNCTION uint32_t syclit_lanes() { return ~0U >> (SYCLIT_WARP - sub_group_size()); }
FUNCTION void sub_group_sync() { __nvvm_bar_warp_sync(syclit_lanes()); }

template <typename T> FUNCTION T sub_group_pick(T x, uint32_t lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &x, sizeof(T));
  for (int &word : words)
    word = __nvvm_shfl_sync_idx_i32(syclit_lanes(), word, lane, SYCLIT_WARP - 1);
  __builtin_memcpy(&x, words, sizeof(T));
  return x;
}

template <typename T> FUNCTION T syclit_highest() {
  if ((T)0.5 != 0)
    return (T)__builtin_inf();
  return (T)(~0UL >> (64 - 8 * sizeof(T) + ((T)-1 < 0)));
}

struct syclit_plus {
  template <typename T> FUNCTION T apply(T a, T b) { return a + b; }
  template <typename T> FUNCTION T identity() { return 0; }
};
struct syclit_minimum {
  template <typename T> FUNCTION T apply(T a, T b) { return b < a ? b : a; }
  template <typename T> FUNCTION T identity() { return syclit_highest<T>(); }
};
struct syclit_maximum {
  template <typename T> FUNCTION T apply(T a, T b) { return a < b ? b : a; }
  template <typename T> FUNCTION T identity() { return (T)-1 < 0 ? -syclit_highest<T>() - 1 : 0; }
};

template <typename T> struct syclit_scan { T exclusive, inclusive, total; };

template <typename Op, typename T> FUNCTION syclit_scan<T> syclit_scan_warp(T x) {
  uint32_t lane = sub_group_local_id();
  for (uint32_t step = 1; step < SYCLIT_WARP; step *= 2) {
    T earlier = sub_group_pick(x, lane >= step ? lane - step : lane);
    if (lane >= step)
      x = Op::apply(earlier, x);
  }
  T previous = sub_group_pick(x, lane ? lane - 1 : 0);
  return {lane ? previous : Op::template identity<T>(), x, sub_group_pick(x, sub_group_size() - 1)};
}

// One slot for each warp of the largest group. Volatile, since clang takes a barrier not to change
// a static variable, and would read it before the barrier.
template <typename T> FUNCTION volatile T *syclit_slots() {
  static __attribute__((shared)) T slots[32];
  return slots;
}

template <typename Op, typename T> FUNCTION syclit_scan<T> syclit_scan_group(T x) {
  syclit_scan<T> warp = syclit_scan_warp<Op>(x);
  volatile T *totals = syclit_slots<T>();
  if (sub_group_local_id() == 0)
    totals[sub_group_id()] = warp.total;
  group_barrier();
  T before = Op::template identity<T>(), total = before;
  for (uint32_t index = 0; index < sub_group_count(); ++index) {
    if (index == sub_group_id())
      before = total;
    total = Op::apply(total, (T)totals[index]);
  }
  group_barrier();
  return {Op::apply(before, warp.exclusive), Op::apply(before, warp.inclusive), total};
}

template <typename T> FUNCTION T group_broadcast(T x, size_t item) {
  volatile T *slot = syclit_slots<T>();
  if (syclit_item() == item)
    *slot = x;
  group_barrier();
  x = *slot;
  group_barrier();
  return x;
}

#define sub_group_reduce(op, x) (syclit_scan_warp<syclit_##op>(x).total)
#define sub_group_scan_inclusive(op, x) (syclit_scan_warp<syclit_##op>(x).inclusive)
#define sub_group_scan_exclusive(op, x) (syclit_scan_warp<syclit_##op>(x).exclusive)
#define group_reduce(op, x) (syclit_scan_group<syclit_##op>(x).total)
#define group_scan_inclusive(op, x) (syclit_scan_group<syclit_##op>(x).inclusive)
#define group_scan_exclusive(op, x) (syclit_scan_group<syclit_##op>(x).exclusive)
#define group_any(condition) (__nvvm_bar0_or((condition) != 0) != 0)
#define group_all(condition) (__nvvm_bar0_and((condition) != 0) != 0)
