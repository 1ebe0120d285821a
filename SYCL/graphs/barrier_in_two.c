// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// https://github.com/intel/llvm/pull/14212
#include "barrier_in_two.h"

CASE(barrier_in_two_graphs, RULE(sycl_graph_barrier),
     "A queue that has recorded a barrier into one graph can record one into another") {
  t_queue queue = t_queue_new();
  t_mem data = t_array(T_DEVICE, int, 1);
  t_write(data, &(int){1});
  CALL(append_by_graph, queue, t_pointer(data), 2);
  CALL(append_by_graph, queue, t_pointer(data), 3);
  EXPECT_EACH(data, int, 123);
}
