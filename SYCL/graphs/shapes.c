// Graphs of the shapes that applications record: empty, nested often, forked over queues, deep.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../../Interop/folders.h"
#include "../holding/external_event.h"
#include "../programs/routes.h"
#include "../queues/last_event.h"
#include "printed.h"

#include <ctype.h>
#include <string.h>

static t_mem zero(void) { return t_upload(&(int){0}, sizeof(int)); }

static t_event add(t_queue queue, t_mem word, int amount, t_after after) {
  return t_launch(queue, "core.add", RANGE(1), ARGS(word, amount), after);
}

static t_graph recording(t_queue queue) {
  t_graph graph = t_graph_new();
  t_graph_record(graph, queue);
  return graph;
}

static t_executable finished(t_graph graph) {
  t_graph_stop(graph);
  return t_graph_finalize(graph);
}

CASE(empty, RULE(sycl_graph_replay),
     "A graph with no nodes, or with only a barrier, still waits for what it depends on") {
  for (int row = 0; row < 4; ++row) {
    bool in_order = row & 1;
    ROW("%s, %s", row & 2 ? "a barrier" : "no nodes", in_order ? "in order" : "by an event");
    t_queue queue = t_queue_with(in_order ? T_IN_ORDER : 0);
    t_mem word = zero();
    t_graph graph = recording(queue);
    if (row & 2)
      t_barrier(queue, NOW);
    t_executable nothing = finished(graph);
    t_gate gate = t_gate_closed();
    t_event filled = t_fill(queue, word, int, 7, AFTER(gate.event));
    t_event replay = t_graph_replay(queue, nothing, in_order ? NOW : AFTER(filled));
    EXPECT_HELD(replay);
    t_gate_open(gate);
    t_wait(filled);
    t_wait(replay);
    EXPECT_EACH(word, int, 7);
  }
}

CASE(nested_often, RULE(sycl_graph_replay),
     "A graph runs once for each place where it is nested, and alone as if it never was") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem word = zero();
  t_executable levels[4];
  t_graph graph = recording(queue);
  add(queue, word, 1, NOW);
  levels[0] = finished(graph);
  for (size_t level = 1; level < T_COUNT(levels); ++level) {
    graph = recording(queue);
    t_graph_replay(queue, levels[level - 1], NOW);
    add(queue, word, 1, NOW);
    t_graph_replay(queue, levels[level - 1], NOW);
    levels[level] = finished(graph);
  }
  for (size_t level = T_COUNT(levels); level-- > 0;) {
    t_row("level %zu", level);
    t_write(word, &(int){0});
    t_wait(t_graph_replay(queue, levels[level], NOW));
    EXPECT_EACH(word, int, (2 << level) - 1);
  }
}

// https://github.com/intel/llvm/pull/13193
CASE(fork_and_join, RULE(sycl_graph_barrier),
     "Barriers fork a recording over two in-order queues and join it, and add no other edge") {
  t_queue main = t_queue_with(T_IN_ORDER), side = t_queue_with(T_IN_ORDER);
  t_mem words[] = {zero(), zero()};
  t_graph graph = recording(main);
  t_graph_record(graph, side);
  t_event first = add(main, words[1], 1, NOW);
  t_barrier(side, AFTER(t_barrier(main, NOW)));
  t_event own = add(main, words[0], 2, NOW), forked = add(side, words[1], 4, NOW);
  t_event after_own = t_barrier(main, NOW);
  t_barrier(main, AFTER(t_barrier(side, NOW)));
  t_event last = t_copy(main, words[0], words[1], NOW);
  t_graph_stop(graph);
  EXPECT(t_graph_orders(first, forked) && t_graph_orders(own, after_own));
  EXPECT(t_graph_orders(forked, last) && t_graph_orders(own, last));
  EXPECT(!t_graph_orders(own, forked) && !t_graph_orders(forked, after_own));
  t_wait(t_graph_replay(main, t_graph_finalize(graph), NOW));
  EXPECT_EACH(words[0], int, 5);
}

// A search that forgets where it has been takes 2^40 steps here.
// https://github.com/intel/llvm/issues/11915
CASE(many_paths, RULE(sycl_graph_barrier),
     "A graph with barriers between many pairs of commands is recorded, finalized and run") {
  enum { LAYERS = 40 };
  t_queue queue = t_queue_new();
  t_mem words[] = {zero(), zero()};
  t_graph graph = recording(queue);
  for (int layer = 0; layer < LAYERS; ++layer) {
    add(queue, words[0], 1, NOW);
    add(queue, words[1], 2, NOW);
    t_barrier(queue, NOW);
  }
  t_wait(t_graph_replay(queue, finished(graph), NOW));
  EXPECT_EACH(words[0], int, LAYERS);
  EXPECT_EACH(words[1], int, 2 * LAYERS);
}

// https://github.com/intel/llvm/issues/20563
CASE(queue_events, RULE(sycl_graph_queue_events),
     "The last event and the external event of an in-order queue link recorded commands") {
  static const char *const ways[] = {"the last event", "an external event",
                                     "an external event that draws its queue in"};
  for (size_t way = 0; way < T_COUNT(ways); ++way) {
    ROW("%s", ways[way]);
    t_queue main = t_queue_with(T_IN_ORDER), side = t_queue_with(T_IN_ORDER);
    t_mem word = zero();
    t_wait(add(main, word, 1, NOW));
    if (way == 2 && t_device()->type != T_CPU) // Only on a CPU is a deadlock seen at once.
      t_deadline(5);
    t_graph graph = recording(main);
    if (way < 2)
      t_graph_record(graph, side);
    t_event first = add(main, word, 2, NOW);
    if (way > 0)
      CALL(set_external_event, side, first);
    t_event second = add(side, word, 4, way > 0 ? NOW : AFTER(CALL(last_event, main)));
    t_graph_stop(graph);
    EXPECT(t_graph_orders(first, second));
    t_wait(t_graph_replay(main, t_graph_finalize(graph), NOW));
    EXPECT_EACH(word, int, 7);
  }
}

// https://github.com/intel/llvm/pull/16343
CASE(last_of_two_devices, RULE(sycl_graph_recording),
     "A graph of a context's last device runs a kernel, also from a bundle for both devices") {
  t_context_derived(t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS),
                    T_SAME_CONTEXT_LAST_DEVICE);
  for (route by = IMPLICIT; by <= BUILT; ++by) {
    ROW("%s", route_names[by]);
    t_queue queue = t_queue_new();
    t_mem result = zero();
    bundle both = bundle_by(by, "ab", ONLY(PLAIN), 0);
    t_graph graph = recording(queue);
    CALL(run_program, queue, both, PLAIN, 3, t_pointer(result));
    t_wait(t_graph_replay(queue, finished(graph), NOW));
    EXPECT_EACH(result, float, 3.5F);
  }
}

static void idle(void *data) { (void)data; }

static const char *printed(t_graph graph, bool verbose) {
  enum { ROOM = 1 << 16 };
  char *path = concatenated(new_folder(), "/graph.dot"), *text = t_scratch(ROOM);
  CALL(print_graph, graph, path, verbose);
  FILE *file = fopen(path, "re");
  ASSERT(file != NULL);
  size_t bytes = fread(text, 1, ROOM - 1, file);
  fclose(file);
  size_t controls = 0;
  for (char *at = text; at < text + bytes; ++at)
    if (iscntrl((unsigned char)*at) && !isspace((unsigned char)*at)) {
      *at = ' ';
      ++controls;
    }
  EXPECT_THAT(controls == 0, "the text holds control characters");
  return text;
}

// https://github.com/intel/llvm/pull/19181
CASE(as_dot, RULE(sycl_graph_printing),
     "A printed graph is text, with an edge for each of the graph's") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem word = zero(), other = zero(), buffer = t_array(T_BUFFER, int, 1);
  t_graph graph = recording(queue);
  t_memset(queue, word, 0, NOW);
  t_fill(queue, other, int, 1, NOW);
  add(queue, word, 1, NOW);
  t_host_task(queue, idle, NULL, NOW);
  t_barrier(queue, NOW);
  t_copy(queue, other, word, NOW);
  add(queue, buffer, 1, NOW);
  t_graph_stop(graph);
  for (int verbose = 0; verbose < 2; ++verbose) {
    ROW("%s", verbose ? "verbose" : "plain");
    const char *text = printed(graph, verbose);
    EXPECT(strncmp(text, "digraph", strlen("digraph")) == 0 && strrchr(text, '}'));
    int edges = 0;
    for (const char *at = text; (at = strstr(at, "->")); ++at)
      ++edges;
    EXPECT_EQ(edges, 6);
  }
}
