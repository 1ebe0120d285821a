// Free function kernels of each kind, and kernels with each kind of work-group memory.
#include <syclit/companion.h>

// Each stores `value + i` in element i of `to`, where i is its item's linear id, unless it says
// more.
typedef enum function {
  AS_SINGLE_TASK,
  IN_THREE_DIMENSIONS, // The range is 2 by 3 by 4, in groups of 1 by 3 by 2.
  TEMPLATE_OF_2,       // Stores twice as much...
  TEMPLATE_OF_3,       // ...and three times.
  OVERLOAD_ON_STRUCT,  // Its pointer and its value are members of a struct.
  OVERLOAD_ON_ENUM,
  IN_GROUPS_OF_8,    // By the property work_group_size.
  BY_SCRATCH_MEMORY, // It and the next pass their values through local memory.
  BY_WORK_GROUP_MEMORY,
  FUNCTION_COUNT
} function;
enum { FUNCTION_ITEMS = 24 };

typedef enum function_route {
  SET_ARGS_AND_KERNEL,
  KERNEL_ON_QUEUE,
  FUNCTION_ON_QUEUE,
  FUNCTION_ON_HANDLER,
  FUNCTION_ROUTE_COUNT
} function_route;

void launch_function(t_queue queue, function which, function_route by, size_t group, int *to,
                     int value);

typedef struct function_facts {
  bool listed, compatible, has_bundle, in_bundle;
  size_t parameters, parameters_by_shortcut;
} function_facts;
function_facts facts_of(function which);

// A kernel has local memory from each extension at once, and fills each part with its own values.
// It then counts the elements of each part that hold others, and a part that is not aligned.
#define LOCAL_PARTS(X)                                                                             \
  X(local_accessor)                                                                                \
  X(unbounded_memory)                                                                              \
  X(bounded_memory) X(scalar_memory) X(group_local) X(work_group_static) X(scratch)
#define LOCAL_PART_FIELD(name) uint32_t name;
typedef struct local_errors {
  LOCAL_PARTS(LOCAL_PART_FIELD)
} local_errors;
// `count` sizes the parts whose size is given at run time. There are two groups.
t_event use_local_parts(t_queue queue, size_t count, local_errors *to, t_after after);

// Each item stores its id in the root group, passes a barrier of that group, and then copies the
// element of the item opposite to `to`.
void reverse_in_root_group(t_queue queue, size_t groups, int *through, int *to);
enum { ROOT_LOCAL = 8 };
size_t most_synchronized_groups(t_queue queue);
