// Group algorithms and sub-groups as OpenCL C. Whoever compiles this defines HAS_GROUP_ALGORITHMS,
// HAS_SUB_GROUPS and HAS_REQUIRED_SUB_GROUPS from what the device claims.
#define SYCLIT_WITH_plus(function) function##add
#define SYCLIT_WITH_minimum(function) function##min
#define SYCLIT_WITH_maximum(function) function##max

#define group_reduce(op, x) SYCLIT_WITH_##op(work_group_reduce_)(x)
#define group_scan_inclusive(op, x) SYCLIT_WITH_##op(work_group_scan_inclusive_)(x)
#define group_scan_exclusive(op, x) SYCLIT_WITH_##op(work_group_scan_exclusive_)(x)
#define group_broadcast(x, id)                                                                     \
  work_group_broadcast(x, (id) % get_local_size(0), (id) / get_local_size(0) % get_local_size(1),  \
                       (id) / get_local_size(0) / get_local_size(1))
#define group_any(condition) (work_group_any(condition) != 0)
#define group_all(condition) (work_group_all(condition) != 0)

#if HAS_SUB_GROUPS && defined(cl_khr_subgroups)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define SUB_GROUP_KERNEL(dims, name, size, ...)                                                    \
  __attribute__((intel_reqd_sub_group_size(size))) ND_KERNEL(dims, name, __VA_ARGS__)
#define sub_group_id get_sub_group_id
#define sub_group_count get_num_sub_groups
#define sub_group_local_id get_sub_group_local_id
#define sub_group_size get_sub_group_size
#define sub_group_max_size get_max_sub_group_size
#define sub_group_sync() sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define sub_group_pick(x, id) sub_group_broadcast(x, id)
#define sub_group_reduce(op, x) SYCLIT_WITH_##op(sub_group_reduce_)(x)
#define sub_group_scan_inclusive(op, x) SYCLIT_WITH_##op(sub_group_scan_inclusive_)(x)
#define sub_group_scan_exclusive(op, x) SYCLIT_WITH_##op(sub_group_scan_exclusive_)(x)
