// Random command graphs, checked against a sequential model. docs/guide/explore.md is the guide.
#ifndef SYCLIT_EXPLORE_H
#define SYCLIT_EXPLORE_H

#include <syclit/check.h>

T_BEGIN_C

typedef struct t_exploration {
  uint64_t seed;      // Of the first graph. Each further graph's is one more.
  size_t graphs;      // Stop after this many...
  double seconds;     // ...or after this long, unless it is 0.
  const char *output; // Where to write a failing graph as a test, or NULL.
  bool work_only;     // No markers or barriers, so that a known fault of theirs hides no other.
  bool recorded;      // Record and replay each as a SYCL graph. Include <syclit/sycl_graph.h>.
} t_exploration;

// Stops at the first graph that fails, shrinks it and fails the case.
void t_explore(t_exploration plan);

T_END_C

#endif
