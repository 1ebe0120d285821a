// NEEDS: SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
#include "other_queue.h"

DEFINE_CALL(t_event, barrier_on_barrier, t_queue first, t_queue second) {
  sycl::event barrier = t_sycl(first).ext_oneapi_submit_barrier();
  return t_keep(t_sycl(second).ext_oneapi_submit_barrier({barrier}), T_CMD_BARRIER);
}
