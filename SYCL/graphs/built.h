// Graphs that are built node by node, and changed.
#include <syclit/companion.h>
#include <syclit/sycl_graph.h>

enum { MOST_NODES = 12 };
typedef enum node_kind { KERNEL_NODE, HOST_NODE, NESTED_NODE, EMPTY_NODE } node_kind;

// Sets of nodes are masks. A node that is not empty stores, in its own element of `values`, the
// element past the last plus three times the sum of the elements of `reads`.
typedef struct node_plan {
  node_kind kind;
  unsigned reads;
  unsigned by_property; // Its predecessors among the nodes that were added before it...
  unsigned by_edge;     // ...and those for make_edge, once all have been added.
  bool after_all_leaves;
} node_plan;

typedef struct graph_facts {
  unsigned roots, predecessors[MOST_NODES], successors[MOST_NODES];
  bool listed_in_order, right_types;
} graph_facts;

graph_facts build_graph(t_graph graph, size_t count, const node_plan *nodes, uint32_t *values);

t_command_kind kind_of_node(t_event recorded);
t_executable finalize_for_profiling(t_graph graph);
// Records two nodes that each add 1 to `*word`, replays them twice, and destroys all that it made.
void replay_and_forget(t_queue queue, int *word, t_after after);

// A graph's one kernel stores a value in some elements. Each change is made after a first finalize.
typedef enum change { NEW_VALUE, NEW_POINTER, NEW_RANGE, NEW_KERNEL, CHANGE_COUNT } change;
typedef enum commit {
  FINALIZE_AGAIN,
  UPDATE_NODE,
  UPDATE_NODES,
  UPDATE_GRAPH,
  COMMIT_COUNT
} commit;
// The kernel stores 1 in the first 4 of `to`. Changed, it stores 2; or in those from the 8th on; or
// in the first 8; or is another that stores -1. Gives both graphs, which for an update are one.
typedef struct changed {
  t_executable before, after;
} changed;
changed change_graph(t_queue queue, change what, commit how, int *to);
