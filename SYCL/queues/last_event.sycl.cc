// NEEDS: SYCL_EXT_ONEAPI_IN_ORDER_QUEUE_EVENTS
#include "last_event.h"

// Earlier revisions of the extension return a plain event.
DEFINE_CALL(t_event, last_event, t_queue queue) {
  std::optional<sycl::event> last = t_sycl(queue).ext_oneapi_get_last_event();
  return last ? t_keep(*last) : nullptr;
}
