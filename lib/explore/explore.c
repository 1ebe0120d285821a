// Runs graphs until one fails.
#include "graph.h"

#include <inttypes.h>
#include <syclit/explore.h>

static void report(graph failing, finding found, const char *output) {
  if (output) // Shrinking may crash the subject, so keep what we have.
    graph_write_test(&failing, output);
  graph smallest = graph_shrink(failing, &found);
  if (output)
    graph_write_test(&smallest, output);
  size_t gates = (size_t)__builtin_popcount(graph_gates_from(&smallest, 0));
  t_check(false, "shrunk to %zu commands and %zu gates: %s", smallest.node_count - gates, gates,
          found.text);
}

void t_explore(t_exploration plan) {
  uint64_t start = t_now_ns();
  size_t done = 0;
  double seconds = 0;
  while (done < plan.graphs && (plan.seconds == 0 || seconds < plan.seconds)) {
    graph program = graph_generate(plan.seed + done, plan.work_only);
    t_row("seed %" PRIu64, program.seed);
    if (plan.output && plan.graphs == 1) // The way to get a test of a graph that crashes or hangs.
      graph_write_test(&program, plan.output);
    finding found;
    if (!graph_execute(&program, &found)) {
      report(program, found, plan.output);
      return;
    }
    CHECK_HOLDS();
    ++done;
    seconds = (double)(t_now_ns() - start) / SECOND;
  }
}
