// NEEDS: SYCL_EXT_ONEAPI_PROFILING_TAG
#include "tags.h"

DEFINE_CALL(t_event, submit_tag, t_queue queue) {
  sycl::event tag = sycl::ext::oneapi::experimental::submit_profiling_tag(t_sycl(queue));
  return t_keep(tag, T_CMD_BARRIER, queue);
}

DEFINE_CALL(bool, tags_need_no_profiling, void) {
  return t_sycl_device().has(sycl::aspect::ext_oneapi_queue_profiling_tag);
}
