// NEEDS: SYCL_EXT_ONEAPI_ENQUEUE_BARRIER, SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS
#include "after_no_event.h"

DEFINE_CALL(t_event, store_then_barrier, t_queue queue, int *to, int value, t_event after) {
  sycl::ext::oneapi::experimental::submit(t_sycl(queue), [&](sycl::handler &handler) {
    handler.depends_on(t_sycl(after));
    handler.single_task([=] { *to = value; });
  });
  return t_keep(t_sycl(queue).ext_oneapi_submit_barrier());
}
