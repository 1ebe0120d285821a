// A small program of commands. Its order is one in which it could run sequentially.
#ifndef SYCLIT_EXPLORE_GRAPH_H
#define SYCLIT_EXPLORE_GRAPH_H

#include "harness/public.h"

#include <stdio.h>
#include <syclit/explore.h>

enum {
  GRAPH_COMMANDS = 20,
  MAX_GATES = 2,
  MAX_NODES = GRAPH_COMMANDS + MAX_GATES,
  MAX_WAITS = 2 * MAX_NODES + 4, // Shrinking may repeat a wait, and then add one on each node.
  MAX_QUEUES = 4,
  MAX_THREADS = 2,
  ARENAS = 4, // The first is host memory, and the rest device memory.
  ARENA_WORDS = 2048,
  STEP_GROUP = 32,
  REPLAYS = 2, // Of a recorded graph.
};

typedef enum operation {
  OP_GATE,
  OP_FILL,
  OP_COPY,
  OP_KERNEL,
  OP_REDUCE,
  OP_HOST_TASK,
  OP_MARKER,
  OP_BARRIER,
  OP_COUNT
} operation;

// Words of an arena. With a count of 0, the command has no such operand.
typedef struct span {
  uint32_t arena, first, count;
} span;

typedef struct node {
  operation op;
  size_t queue;
  span to, from;
  uint32_t value;
  size_t wait_count;
  uint8_t waits[MAX_WAITS]; // Earlier nodes, maybe more than once.
} node;

typedef uint32_t node_set;
#define NODE(index) ((node_set)1 << (index))

typedef struct graph {
  uint64_t seed;
  t_memory_kind kind;
  bool recorded;       // Its queues record it as one SYCL graph, which is then replayed.
  size_t thread_count; // Queue q is fed by thread q % thread_count.
  bool in_order[MAX_QUEUES];
  size_t node_count;
  node nodes[MAX_NODES];
  node_set before[MAX_NODES]; // What must complete before each node starts. Set by graph_order.
} graph;

typedef uint32_t arena_words[ARENAS][ARENA_WORDS];

// order.c: adds the waits without which two commands would race, and works out `before`.
void graph_order(graph *program);
// The gates that open no sooner than node `first_closed`. Gates open in the graph's order.
node_set graph_gates_from(const graph *program, size_t first_closed);
// Whether `earlier` must complete before `later`, and not only by way of a third node.
bool graph_directly_before(const graph *program, size_t earlier, size_t later);

// generate.c
graph graph_generate(uint64_t seed, t_exploration plan);

// operations.c: what each command does to the subject and to the model, and how a test says so.
typedef struct arenas {
  t_mem memory[ARENAS];
} arenas;
t_event operation_submit(const node *command, const arenas *on, t_queue queue, t_after after);
void operation_model(const node *command, arena_words words);
void operation_print_submit(FILE *out, const graph *program, size_t index, const char *after);
void operation_print_model(FILE *out, const node *command);
const char *reduction_kernel(t_memory_kind kind);
t_memory_kind host_arena_kind(void);

// execute.c
typedef struct finding {
  char text[512];
  bool by_gate; // Or by an edge. Such a failure shows in every run; a wrong value may need a race.
} finding;
// Runs the graph once. False, with what went wrong, if the subject and the model differ.
bool graph_execute(const graph *program, finding *found);

// shrink.c: a smallest graph that still fails, and by a gate if `found` was by a gate.
graph graph_shrink(graph failing, finding *found);

// print.c
void graph_write_test(const graph *program, const char *path);

#endif
