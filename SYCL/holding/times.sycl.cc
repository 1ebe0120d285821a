#include "times.h"

DEFINE_CALL(uint64_t, time_of, t_event event, moment which) {
  namespace info = sycl::info::event_profiling;
  if (which == SUBMITTED_AT)
    return t_sycl(event).get_profiling_info<info::command_submit>();
  if (which == STARTED_AT)
    return t_sycl(event).get_profiling_info<info::command_start>();
  return t_sycl(event).get_profiling_info<info::command_end>();
}
