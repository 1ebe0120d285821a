// Stock kernels that tell which work-items ran. No id, however wrong, takes them out of bounds.
#include <syclit.h>

#ifdef SYCLIT_DEVICE
#include "items.h"

// Counts the item and gives it the next of `room` views.
#define VIEW_PARAMETERS GLOBAL uint32_t *count, GLOBAL item_view *views, uint32_t room
#define SEE_RANGE(dims)                                                                            \
  uint32_t slot = fetch_add(count, 1U);                                                            \
  if (slot >= room)                                                                                \
    return;                                                                                        \
  GLOBAL item_view *mine = views + slot;                                                           \
  mine->global_linear_id = global_linear_id();                                                     \
  for (int d = 0; d < dims; ++d) {                                                                 \
    mine->global_id[d] = global_id(d);                                                             \
    mine->global_size[d] = global_size(d);                                                         \
    mine->offset[d] = global_offset(d);                                                            \
  }
#define SEE_GROUP(dims)                                                                            \
  mine->local_linear_id = local_linear_id();                                                       \
  mine->group_linear_id = group_linear_id();                                                       \
  for (int d = 0; d < dims; ++d) {                                                                 \
    mine->local_id[d] = local_id(d);                                                               \
    mine->local_size[d] = local_size(d);                                                           \
    mine->group_id[d] = group_id(d);                                                               \
    mine->group_count[d] = group_count(d);                                                         \
  }
#define SEE(dims)                                                                                  \
  RANGE_KERNEL(dims, range##dims, VIEW_PARAMETERS) { SEE_RANGE(dims); }                            \
  ND_KERNEL(dims, nd##dims, VIEW_PARAMETERS) {                                                     \
    SEE_RANGE(dims);                                                                               \
    SEE_GROUP(dims);                                                                               \
  }
SEE(1)
SEE(2)
SEE(3)

SINGLE_TASK(single, GLOBAL uint32_t *count) { fetch_add(count, 1U); }
#endif
