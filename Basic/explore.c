// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A short run of random command graphs. `syclit explore` runs this file with a plan of its own.
#include <stdlib.h>
#include <syclit.h>
#include <syclit/explore.h>

static const char *setting(const char *name, const char *otherwise) {
  return getenv(name) ? getenv(name) : otherwise;
}

static void explore(bool work_only) {
  t_explore((t_exploration){
      .seed = strtoull(setting("SYCLIT_EXPLORE_SEED", "1"), NULL, 10),
      .graphs = strtoull(setting("SYCLIT_EXPLORE_GRAPHS", t_thorough() ? "400" : "100"), NULL, 10),
      .seconds = strtod(setting("SYCLIT_EXPLORE_SECONDS", "0"), NULL),
      .output = setting("SYCLIT_EXPLORE_OUTPUT", NULL),
      .work_only = work_only});
}

CASE(graphs_of_work, RULE(command_graph),
     "Commands on several queues and threads keep their order and give the sequential result") {
  explore(true);
}

CASE(graphs_with_barriers, RULE(queue_barrier),
     "Commands with markers and barriers among them give the sequential result") {
  explore(false);
}
