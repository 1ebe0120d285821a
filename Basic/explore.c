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

CASE(random_graphs, RULE(command_graph),
     "Commands on several queues and threads keep their order and give the sequential result") {
  t_explore((t_exploration){.seed = strtoull(setting("SYCLIT_EXPLORE_SEED", "1"), NULL, 10),
                            .graphs = strtoull(setting("SYCLIT_EXPLORE_GRAPHS", "150"), NULL, 10),
                            .seconds = strtod(setting("SYCLIT_EXPLORE_SECONDS", "0"), NULL),
                            .output = setting("SYCLIT_EXPLORE_OUTPUT", NULL)});
}
