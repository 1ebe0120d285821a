// NEEDS: SYCL_EXT_ONEAPI_IN_ORDER_QUEUE_EVENTS
#include "external_event.h"

DEFINE_CALL(void, set_external_event, t_queue queue, t_event event) {
  t_sycl(queue).ext_oneapi_set_external_event(t_sycl(event));
}
