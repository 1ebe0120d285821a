// The kernel language for <syclit/host_run.h>: ND_KERNEL, and what such a kernel may call. Atomics
// and group functions take uint32_t.
#ifndef SYCLIT_HOST_RUN_CALLS_H
#define SYCLIT_HOST_RUN_CALLS_H

#include <stddef.h>
#include <syclit/host_run_types.h>

// What the macros below are made of.
typedef struct t_host_item {
  size_t local[3], size[3], group, linear, items;
} t_host_item;
extern const t_host_item *t_host_this_item;
// Waits for the whole group, and gives each item's value.
const uint32_t *t_host_meet(int line, uint32_t value);
typedef enum t_host_operator {
  t_host_plus,
  t_host_minimum,
  t_host_maximum,
  t_host_and,
  t_host_or,
  t_host_xor,
  t_host_set
} t_host_operator;
uint32_t t_host_fold(t_host_operator op, const uint32_t *values, size_t count);
uint32_t t_host_update(t_host_operator op, uint32_t *at, uint32_t value);

#ifndef T_UNLOCATED // The library has no kernels, and has other uses for these names.
#define HAS_GROUP_ALGORITHMS 1
#define HAS_SUB_GROUPS 1
#define GLOBAL
#define LOCAL
#define LOCAL_PTR(type) type *
#define FUNCTION static inline
#define ND_KERNEL(dims, name, ...) static void name(__VA_ARGS__)

#define local_id(d) (t_host_this_item->local[d])
#define local_size(d) (t_host_this_item->size[d])
#define local_linear_id() (t_host_this_item->linear)
#define group_id(d) ((d) == 0 ? t_host_this_item->group : 0)
#define group_count(d) ((size_t)((d) == 0 ? T_HOST_GROUPS : 1))
#define group_linear_id() group_id(0)
#define global_id(d) (group_id(d) * local_size(d) + local_id(d))
#define global_size(d) (group_count(d) * local_size(d))
#define global_linear_id() (group_id(0) * t_host_this_item->items + local_linear_id())
#define group_barrier() ((void)t_host_meet(__LINE__, 0))

#define fetch_add(at, value) t_host_update(t_host_plus, at, value)
#define fetch_sub(at, value) t_host_update(t_host_plus, at, -(uint32_t)(value))
#define fetch_min(at, value) t_host_update(t_host_minimum, at, value)
#define fetch_max(at, value) t_host_update(t_host_maximum, at, value)
#define fetch_and(at, value) t_host_update(t_host_and, at, value)
#define fetch_or(at, value) t_host_update(t_host_or, at, value)
#define fetch_xor(at, value) t_host_update(t_host_xor, at, value)
#define fetch_set(at, value) t_host_update(t_host_set, at, value)

#define T_HOST_OVER(op, x, count) t_host_fold(t_host_##op, t_host_meet(__LINE__, x), count)
#define group_reduce(op, x) T_HOST_OVER(op, x, t_host_this_item->items)
#define group_scan_inclusive(op, x) T_HOST_OVER(op, x, local_linear_id() + 1)
#define group_scan_exclusive(op, x) T_HOST_OVER(op, x, local_linear_id())
#define group_broadcast(x, id) (t_host_meet(__LINE__, x)[id])
#define group_any(condition) (group_reduce(maximum, !!(condition)) != 0)
#define group_all(condition) (group_reduce(minimum, !!(condition)) != 0)

// Each item is a sub-group of its own, so a kernel's result must not depend on their size.
#define sub_group_local_id() 0U
#define sub_group_size() 1U
#define sub_group_sync() ((void)0)
#define sub_group_pick(x, id) ((void)(id), (x))
#define sub_group_reduce(op, x) (x)
#define sub_group_scan_inclusive(op, x) (x)
#endif

#endif
