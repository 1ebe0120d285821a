// Graphs that are built node by node, against a sequential model.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "built.h"

#include <stdlib.h>

typedef struct graph_plan {
  size_t count;
  node_plan nodes[MOST_NODES];
  unsigned edges[MOST_NODES]; // Each node's predecessors.
  size_t order[MOST_NODES];   // One in which the nodes may run.
} graph_plan;

static unsigned successors_of(const unsigned *edges, size_t count, size_t node) {
  unsigned set = 0;
  for (size_t n = 0; n < count; ++n)
    set |= (edges[n] >> node & 1) << n;
  return set;
}

// Each node reads what all its ancestors wrote.
static void choose_reads(graph_plan *plan) {
  unsigned ancestors[MOST_NODES] = {0}, empty = 0;
  for (size_t place = 0; place < plan->count; ++place) {
    size_t n = plan->order[place];
    for (size_t from = 0; from < plan->count; ++from)
      ancestors[n] |= plan->edges[n] >> from & 1 ? 1U << from | ancestors[from] : 0;
    plan->nodes[n].reads = ancestors[n] & ~empty;
    empty |= (unsigned)(plan->nodes[n].kind == EMPTY_NODE) << n;
  }
}

static void model(const graph_plan *plan, uint32_t *values) {
  for (size_t place = 0; place < plan->count; ++place) {
    size_t n = plan->order[place];
    if (plan->nodes[n].kind == EMPTY_NODE)
      continue;
    values[n] = values[MOST_NODES];
    for (size_t from = 0; from < plan->count; ++from)
      values[n] += plan->nodes[n].reads >> from & 1 ? 3 * values[from] : 0;
  }
}

static void expect_graph(graph_plan plan, unsigned queue_flags, bool by_event) {
  t_scope scope = t_scope_begin();
  choose_reads(&plan);
  t_mem values = t_array(T_HOST, uint32_t, MOST_NODES + 1);
  t_graph graph = t_graph_new();
  graph_facts facts = CALL(build_graph, graph, plan.count, plan.nodes, t_pointer(values));
  EXPECT(facts.listed_in_order && facts.right_types);
  for (size_t n = 0; n < plan.count; ++n) {
    EXPECT_EQ(facts.predecessors[n], plan.edges[n]);
    EXPECT_EQ(facts.successors[n], successors_of(plan.edges, plan.count, n));
    EXPECT_EQ(facts.roots >> n & 1, plan.edges[n] == 0);
  }
  t_executable replay = t_graph_finalize(graph);
  t_queue queue = t_queue_with(queue_flags);
  for (uint32_t round = 1; round <= 2; ++round) {
    uint32_t expected[MOST_NODES + 1] = {[MOST_NODES] = 1000 * round};
    t_write(values, expected);
    t_event done = t_graph_replay(queue, replay, NOW);
    by_event &&round == 1 ? t_wait(done) : t_finish(queue);
    model(&plan, expected);
    EXPECT_ARRAY(values, uint32_t, expected);
  }
  t_scope_end(scope);
}

typedef enum style { EDGES_BACKWARDS, AFTER_LEAVES, HOST_TASKS, STYLE_COUNT } style;

// Here a host task follows all the nodes since the one before, and no edge leads past it.
static graph_plan generate(unsigned seed, style how) {
  static const node_kind kinds[] = {KERNEL_NODE, KERNEL_NODE, NESTED_NODE, EMPTY_NODE, HOST_NODE};
  unsigned short dice[3] = {seed, seed, seed};
  graph_plan made = {.count = MOST_NODES};
  for (size_t n = 0; n < MOST_NODES; ++n) {
    size_t other = how == EDGES_BACKWARDS ? nrand48(dice) % (n + 1) : n;
    made.order[n] = made.order[other], made.order[other] = n;
  }
  unsigned at_adding[MOST_NODES] = {0};
  size_t first = 0; // The place after the last host task.
  for (size_t place = 0; place < MOST_NODES; ++place) {
    size_t n = made.order[place];
    node_plan *node = &made.nodes[n];
    node->kind = kinds[nrand48(dice) % (T_COUNT(kinds) - (how != HOST_TASKS))];
    node->after_all_leaves = how == AFTER_LEAVES && nrand48(dice) % 4 == 0;
    for (size_t leaf = 0; leaf < n && node->after_all_leaves; ++leaf)
      at_adding[n] |= successors_of(at_adding, n, leaf) ? 0 : 1U << leaf;
    for (long left = place > first ? nrand48(dice) % 3 : 0; left > 0; --left) {
      size_t from = made.order[first + nrand48(dice) % (place - first)];
      *(from < n && nrand48(dice) % 2 ? &node->by_property : &node->by_edge) |= 1U << from;
    }
    if (node->kind == HOST_NODE)
      node->by_edge |= (1U << n) - (1U << first);
    if (first && !node->by_property && !node->by_edge)
      node->by_edge = 1U << (first - 1);
    first = node->kind == HOST_NODE ? place + 1 : first;
    at_adding[n] |= node->by_property;
    made.edges[n] = at_adding[n] | node->by_edge;
  }
  return made;
}

CASE(random_graphs, RULE(sycl_graph_explicit),
     "A graph has the nodes and edges that it was given, and each replay keeps to those") {
  for (unsigned seed = 0; seed < (t_thorough() ? 600 : 30); ++seed)
    IN_ROW ("seed %u", seed)
      expect_graph(generate(seed, seed % STYLE_COUNT), seed % 2 ? T_IN_ORDER : 0, true);
}

// A runtime cuts a graph into parts at its host tasks, and must keep each edge between the parts.
CASE(three_nodes, RULE(sycl_graph_explicit),
     "Each graph of three kernels and host tasks runs all its nodes, in the order of its edges") {
  for (unsigned tasks = 0; tasks < 8; ++tasks) {
    for (unsigned edges = 0; edges < 8; ++edges) {
      graph_plan plan = {3, .edges = {0, edges & 1, edges >> 1}, .order = {0, 1, 2}};
      const char *names[3], *after[] = {"", " after A", " after B", " after A and B"};
      for (size_t n = 0; n < plan.count; ++n) {
        plan.nodes[n] =
            (node_plan){tasks >> n & 1 ? HOST_NODE : KERNEL_NODE, .by_edge = plan.edges[n]};
        names[n] = tasks >> n & 1 ? "host task" : "kernel";
      }
      IN_ROW ("%s A, %s B%s, %s C%s", names[0], names[1], after[plan.edges[1]], names[2],
              after[plan.edges[2]])
        expect_graph(plan, 0, false); // replayed.c asks whether the event stands for each leaf.
    }
  }
}
