// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A short run of random command graphs. `syclit explore` runs this file with a plan of its own.
#include <stdlib.h>
#include <syclit.h>
#include <syclit/explore.h>
#include <syclit/sycl_graph.h>

static const char *setting(const char *name, const char *otherwise) {
  return getenv(name) ? getenv(name) : otherwise;
}

static void explore(bool work_only, bool recorded) {
  const char *graphs = t_thorough() ? "400" : recorded ? "25" : "100";
  t_explore((t_exploration){.seed = strtoull(setting("SYCLIT_EXPLORE_SEED", "1"), NULL, 10),
                            .graphs = strtoull(setting("SYCLIT_EXPLORE_GRAPHS", graphs), NULL, 10),
                            .seconds = strtod(setting("SYCLIT_EXPLORE_SECONDS", "0"), NULL),
                            .output = setting("SYCLIT_EXPLORE_OUTPUT", NULL),
                            .work_only = work_only,
                            .recorded = recorded});
}

CASE(graphs_of_work, RULE(command_graph),
     "Commands on several queues and threads keep their order and give the sequential result") {
  explore(true, false);
}

CASE(graphs_with_barriers, RULE(queue_barrier),
     "Commands with markers and barriers among them give the sequential result") {
  explore(false, false);
}

CASE(
    recorded_graphs_of_work, RULE(sycl_graph_recording),
    "Commands that several queues record keep their order, and each replay gives the sequential result",
    NEEDS(T_SYCL)) {
  explore(true, true);
}

CASE(recorded_graphs_with_barriers, RULE(sycl_graph_barrier),
     "Recorded markers and barriers order the nodes of their graph", NEEDS(T_SYCL)) {
  explore(false, true);
}
