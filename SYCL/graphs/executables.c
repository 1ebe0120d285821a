// What a graph tells and keeps: its nodes' types, its times, its life, and changes to its nodes.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "built.h"

CASE(node_types, RULE(sycl_graph_recording), "A recorded command's node has that command's type",
     NEEDS(T_USM_SHARED)) {
  t_mem to = t_array(T_SHARED, int, 4), from = t_array(T_SHARED, int, 4);
  t_queue queue = t_queue_new();
  t_graph_record(t_graph_new(), queue);
  EXPECT_EQ(CALL(kind_of_node, t_copy(queue, to, from, NOW)), T_CMD_COPY);
  EXPECT_EQ(CALL(kind_of_node, t_memset(queue, to, 1, NOW)), T_CMD_MEMSET);
  EXPECT_EQ(CALL(kind_of_node, t_fill(queue, to, int, 1, NOW)), T_CMD_FILL);
  EXPECT_EQ(CALL(kind_of_node, t_prefetch(queue, to, NOW)), T_CMD_PREFETCH);
  EXPECT_EQ(CALL(kind_of_node, t_submit(queue, (t_command){T_CMD_ADVISE, .to = to}, NOW)),
            T_CMD_ADVISE);
  EXPECT_EQ(CALL(kind_of_node, t_barrier(queue, NOW)), T_CMD_BARRIER);
}

CASE(
    forgotten, RULE(sycl_graph_replay),
    "A replay runs though its graphs and the queue that recorded it are destroyed while it waits") {
  for (int row = 0; row < 4; ++row) {
    bool in_order = row & 1;
    t_gate_kind kind = row & 2 ? T_GATE_HOST : T_GATE_NATIVE;
    if (!t_has_gate(kind))
      continue;
    ROW("%s, %s gate", in_order ? "in order" : "out of order", row & 2 ? "host" : "native");
    t_mem word = t_array(T_HOST, int, 1);
    t_write(word, &(int){0});
    t_queue queue = t_queue_with(in_order ? T_IN_ORDER : 0);
    t_gate gate = t_gate_of(kind);
    t_gate_open_later(gate); // A destructor may wait.
    CALL(replay_and_forget, queue, t_pointer(word), AFTER(gate.event));
    t_finish(queue);
    EXPECT_EACH(word, int, 4);
  }
}

CASE(profiled, RULE(sycl_graph_replay),
     "A replay on a profiled queue has ordered times if its graph was finalized for that",
     NEEDS(T_PROFILING)) {
  t_mem word = t_array(T_DEVICE, int, 1);
  t_queue queue = t_queue_with(T_PROFILED);
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  t_memset(queue, word, 1, NOW);
  t_graph_stop(graph);
  t_executable timed = CALL(finalize_for_profiling, graph);
  t_times earlier = {0};
  for (int replay = 0; replay < 2; ++replay) {
    t_event event = t_graph_replay(queue, timed, NOW);
    t_wait(event);
    t_times times = t_event_times(event);
    EXPECT_LE(times.submit, times.start);
    EXPECT_LE(times.start, times.end);
    EXPECT_GE(times.start, earlier.end);
    earlier = times;
  }
}

CASE(
    changes, RULE(sycl_graph_update),
    "A node's new argument, range or kernel reaches the graph that is updated or finalized next, and no other") {
  const char *const changes[] = {"value", "pointer", "range", "kernel"};
  const char *const commits[] = {"finalize", "update of a node", "update of nodes",
                                 "update of the graph"};
  const int results[][12] = {
      {2, 2, 2, 2}, {[8] = 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1, 1}, {-1, -1, -1, -1}};
  const int unchanged[12] = {1, 1, 1, 1}, zeros[12] = {0};
  t_queue queue = t_queue_new();
  t_mem to = t_array(T_HOST, int, 12);
  for (commit how = 0; how < COMMIT_COUNT; ++how) {
    ROW("%s", commits[how]);
    // Two graphs are alike only if their kernels are.
    for (change what = 0; what < (how == UPDATE_GRAPH ? NEW_KERNEL : CHANGE_COUNT); ++what) {
      t_row("a new %s", changes[what]);
      changed graphs = CALL(change_graph, queue, what, how, t_pointer(to));
      t_write(to, zeros);
      t_wait(t_graph_replay(queue, graphs.after, NOW));
      EXPECT_ARRAY(to, int, results[what]);
      if (!graphs.before)
        continue;
      t_write(to, zeros);
      t_wait(t_graph_replay(queue, graphs.before, NOW));
      EXPECT_ARRAY(to, int, unchanged);
    }
  }
}
