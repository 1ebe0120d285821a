// NEEDS: SYCL_EXT_ONEAPI_GRAPH, aspect-ext_oneapi_limited_graph, SYCL_EXT_ONEAPI_ENQUEUE_BARRIER
#include "barrier_in_two.h"

DEFINE_CALL(void, append_by_graph, t_queue handle, int *data, int digit) {
  sycl::queue &queue = t_sycl(handle);
  auto &graph = *t_own(new sycl::ext::oneapi::experimental::command_graph(queue));
  graph.begin_recording(queue);
  queue.single_task([=] { *data *= 10; });
  queue.ext_oneapi_submit_barrier();
  queue.single_task([=] { *data += digit; });
  graph.end_recording(queue);
  queue.ext_oneapi_graph(graph.finalize()).wait_and_throw();
}
