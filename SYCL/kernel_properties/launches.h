// Kernels that carry a property, and the ways to launch them.
#include <syclit/companion.h>

typedef enum property {
  GROUP_8,
  GROUP_24, // No multiple of the sizes to which a runtime may round a range up.
  GROUP_2_3_4,
  GROUP_8_AND_CACHE, // With a property whose value is given at run time.
  GROUP_HUGE,
  HINT_8,
  SUB_GROUP_32,
  SUB_GROUP_3,
  HAS_USM,
  HAS_CUSTOM,

} property;

typedef enum carrier { ATTRIBUTE, FUNCTOR, ARGUMENT } carrier;

typedef enum form { ND, FLAT, HIERARCHY, TASK, ND_REDUCTION_FORM, FLAT_REDUCTION_FORM } form;

// Each costs a compile, and a reduction costs ten, so a property is crossed with the forms in which
// a runtime wraps the application's kernel in one of its own.
#define KERNELS(X)                                                                                 \
  X(GROUP_8, ATTRIBUTE, ND)                                                                        \
  X(GROUP_8, ARGUMENT, ND)                                                                         \
  X(GROUP_8_AND_CACHE, FUNCTOR, ND)                                                                \
  X(GROUP_8, ATTRIBUTE, HIERARCHY)                                                                 \
  X(GROUP_8, FUNCTOR, HIERARCHY)                                                                   \
  X(GROUP_8, ATTRIBUTE, ND_REDUCTION_FORM)                                                         \
  X(GROUP_8, FUNCTOR, ND_REDUCTION_FORM)                                                           \
  X(GROUP_8, ARGUMENT, ND_REDUCTION_FORM)                                                          \
  X(GROUP_24, ATTRIBUTE, FLAT)                                                                     \
  X(GROUP_24, FUNCTOR, FLAT)                                                                       \
  X(GROUP_2_3_4, FUNCTOR, ND)                                                                      \
  X(GROUP_HUGE, FUNCTOR, ND)                                                                       \
  X(HINT_8, FUNCTOR, ND)                                                                           \
  X(SUB_GROUP_32, FUNCTOR, ND)                                                                     \
  X(SUB_GROUP_3, ATTRIBUTE, FLAT)                                                                  \
  X(SUB_GROUP_3, ARGUMENT, ND)                                                                     \
  X(HAS_USM, FUNCTOR, TASK)                                                                        \
  X(HAS_CUSTOM, ATTRIBUTE, ND)                                                                     \
  X(HAS_CUSTOM, ATTRIBUTE, TASK)                                                                   \
  X(HAS_CUSTOM, FUNCTOR, FLAT)                                                                     \
  X(HAS_CUSTOM, FUNCTOR, TASK)                                                                     \
  X(HAS_CUSTOM, ARGUMENT, FLAT)                                                                    \
  X(HAS_CUSTOM, ARGUMENT, TASK)                                                                    \
  X(HAS_CUSTOM, ARGUMENT, HIERARCHY)

typedef struct kernel {
  property property;
  carrier carrier;
  form form;
} kernel;

typedef enum route {
  BY_HANDLER,
  BY_SHORTCUT,
  BY_SHORTCUT_AFTER_EVENT,
  BY_SHORTCUT_AFTER_EVENTS,
  BY_FUNCTION,
  BY_FUNCTION_WITH_CONFIG,
  BY_BUNDLE,
  ROUTE_COUNT
} route;

// What a launch saw. Only an nd_range or a hierarchy has a group, and only the first a sub-group.
typedef struct seen {
  uint32_t items, reduced, group[3], sub_group;
} seen;

// Gives false, and launches nothing, where the API has no such route for the kernel.
bool launch_kernel(t_queue queue, kernel which, route by, t_shape shape, seen *to);
// These are for kernels of the form ND.
bool is_compatible(kernel which);
t_kernel_info query_kernel(kernel which);
bool device_is_custom(void);
