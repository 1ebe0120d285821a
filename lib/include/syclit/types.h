// The values that pass between tests, the harness and a backend. Valid as C and as C++.
#ifndef SYCLIT_TYPES_H
#define SYCLIT_TYPES_H

#include <syclit/command_types.h>

#define T_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#define T_NORETURN __attribute__((noreturn))
#ifdef __cplusplus
#define T_BEGIN_C extern "C" {
#define T_END_C }
#define T_GLOBAL(name) ::name // For a member that takes the name of a function.
#else
#define T_BEGIN_C
#define T_END_C
#define T_GLOBAL(name) name
#endif

// Errors, named after sycl::errc. T_UNSUPPORTED is ours: the subject has no such operation.
#define T_ERRORS(X)                                                                                \
  X(T_OK)                                                                                          \
  X(T_UNSUPPORTED)                                                                                 \
  X(T_ERR_RUNTIME)                                                                                 \
  X(T_ERR_INVALID)                                                                                 \
  X(T_ERR_MEMORY)                                                                                  \
  X(T_ERR_ND_RANGE)                                                                                \
  X(T_ERR_EVENT)                                                                                   \
  X(T_ERR_BUILD)                                                                                   \
  X(T_ERR_KERNEL)                                                                                  \
  X(T_ERR_KERNEL_ARGUMENT)                                                                         \
  X(T_ERR_KERNEL_NOT_SUPPORTED)                                                                    \
  X(T_ERR_FEATURE_NOT_SUPPORTED)                                                                   \
  X(T_ERR_ACCESSOR)                                                                                \
  X(T_ERR_PROFILING)                                                                               \
  X(T_ERR_PLATFORM)                                                                                \
  X(T_ERR_BACKEND_MISMATCH)

// What a device may have, with its name as a lit feature.
#define T_FEATURES(X)                                                                              \
  X(T_USM_DEVICE, "aspect-usm_device_allocations")                                                 \
  X(T_USM_HOST, "aspect-usm_host_allocations")                                                     \
  X(T_USM_SHARED, "aspect-usm_shared_allocations")                                                 \
  X(T_FP16, "aspect-fp16")                                                                         \
  X(T_FP64, "aspect-fp64")                                                                         \
  X(T_ATOMIC64, "aspect-atomic64")                                                                 \
  X(T_PROFILING, "aspect-queue_profiling")                                                         \
  X(T_OUT_OF_ORDER, "out-of-order-queues")                                                         \
  X(T_NATIVE_GATES, "native-gates")                                                                \
  X(T_BARRIERS, "barriers")                                                                        \
  X(T_SUB_BUFFERS, "sub-buffers")                                                                  \
  X(T_HOST_BACKED_BUFFERS, "host-backed-buffers")                                                  \
  X(T_MAPPING, "mapping")                                                                          \
  X(T_POINTER_QUERIES, "pointer-queries")                                                          \
  X(T_GLOBAL_OFFSETS, "global-offsets")                                                            \
  X(T_REQUIRED_GROUPS, "required-group-sizes")                                                     \
  X(T_SUB_GROUPS, "sub-groups")                                                                    \
  X(T_REQUIRED_SUB_GROUPS, "required-sub-group-sizes")                                             \
  X(T_GROUP_ALGORITHMS, "group-algorithms")                                                        \
  /* The subject itself takes a launch with no group size; else we pick one. */                    \
  X(T_PICKS_GROUPS, "picks-groups")                                                                \
  /* The subject itself takes a launch of size zero; else we send a marker. */                     \
  X(T_EMPTY_LAUNCHES, "empty-launches")

#define T_ENUMERATOR(name) name,

typedef enum t_error { T_ERRORS(T_ENUMERATOR) } t_error;
typedef enum t_feature { T_FEATURES(T_FIRST_ENUMERATOR) T_FEATURE_COUNT } t_feature;

typedef enum t_api { T_OPENCL, T_CUDA, T_LEVEL_ZERO, T_OTHER_API } t_api;
typedef enum t_device_type { T_CPU, T_GPU, T_ACCELERATOR } t_device_type;

typedef struct t_device_info {
  t_api api; // The driver API beneath, also when the subject is a SYCL runtime.
  t_device_type type;
  char platform[256], name[256], vendor[256];
  char platform_version[256], driver_version[256];
  char runtime[64], runtime_version[64]; // "dpcpp" and "2025.3.2"; empty on a driver.
  bool features[T_FEATURE_COUNT];
  size_t compute_units;
  size_t max_group_size;
  size_t max_parameter_bytes;
  size_t buffer_alignment; // In bytes: where a sub-buffer may start.
  uint64_t global_bytes, local_bytes, max_allocation_bytes;
  uint64_t free_bytes;        // When the device was opened; 0 where the subject does not say.
  size_t sub_group_sizes[16]; // Ends at the first 0.
} t_device_info;

// Launch limits for one number of dimensions. A count of 0 means that the subject states none.
typedef struct t_limits {
  size_t item_sizes[3];
  size_t group_counts[3];
} t_limits;

typedef enum t_queue_flag {
  T_IN_ORDER = 1 << 0,  // Without it a queue is out of order, if the device has such queues.
  T_PROFILED = 1 << 1,  // Its events carry times.
  T_NO_EVENTS = 1 << 2, // Commands ask for no event and return NULL.
  T_SHORTCUTS = 1 << 3, // SYCL: queue::memcpy and its kin, not command groups. Drivers ignore it.
} t_queue_flag;

typedef enum t_status { T_SUBMITTED, T_RUNNING, T_COMPLETE, T_FAILED } t_status;

// Nanoseconds on the device's clock.
typedef struct t_times {
  uint64_t submit, start, end;
} t_times;

typedef enum t_host_data {
  T_NO_HOST_DATA,
  T_COPY_HOST_DATA, // The buffer starts as a copy and never writes back.
  T_USE_HOST_DATA,  // The host memory is the buffer's until the buffer is released.
} t_host_data;

typedef struct t_memory_request {
  t_memory_kind kind;
  size_t size;
  size_t alignment; // USM only. 0 asks for the default.
  t_host_data use;  // Buffers only.
  void *host_data;
  const t_mem *parent; // A sub-buffer: the span of a buffer that it covers.
} t_memory_request;

typedef struct t_kernel_info {
  size_t max_group_size, preferred_multiple;
  size_t required_group[3];  // Zeros where none is required or the subject does not say.
  size_t required_sub_group; // Likewise.
  // For the group that was asked about. 0 where the subject does not say.
  size_t max_sub_group_size, sub_group_count;
} t_kernel_info;

#endif
