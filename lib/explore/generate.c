// Makes a legal graph from a seed. A seed gives the same graph on devices with the same features.
#include "graph.h"

#include <stdlib.h>
#include <syclit/specimen.h>

typedef struct dice {
  unsigned short state[3];
} dice;

static uint32_t below(dice *random, size_t bound) {
  return (uint32_t)((size_t)nrand48(random->state) % bound);
}

static span span_in(dice *random, uint32_t arena, uint32_t count) {
  return (span){arena, below(random, ARENA_WORDS - count + 1), count};
}

static operation pick_operation(dice *random, t_exploration plan) {
  static const operation weighted[] = {OP_FILL,   OP_FILL,      OP_COPY,   OP_COPY,
                                       OP_COPY,   OP_KERNEL,    OP_KERNEL, OP_KERNEL,
                                       OP_REDUCE, OP_HOST_TASK, OP_MARKER, OP_BARRIER};
  operation op = weighted[below(random, T_COUNT(weighted) - (plan.work_only ? 2 : 0))];
  // A SYCL graph cannot hold a reduction. DPC++ loses a node of most graphs that have a host task,
  // which would hide every other finding; SYCL/graphs/built.c has those.
  if (plan.recorded && (op == OP_REDUCE || op == OP_HOST_TASK))
    return OP_KERNEL;
  return op == OP_BARRIER && !t_has(T_BARRIERS) ? OP_MARKER : op;
}

// Moves what is read into the lower half of the host's arena, and what is written into the upper.
static void keep_host_sources_ready(node *command) {
  enum { HALF = ARENA_WORDS / 2 };
  span *host = command->to.arena == 0 ? &command->to : &command->from;
  if (host->arena != 0 || host->count == 0)
    return;
  if (host->count > HALF) {
    command->to.count = HALF;
    command->from.count = command->from.count ? HALF : 0;
  }
  host->first = host->first % (HALF - host->count + 1) + (host == &command->to ? HALF : 0);
}

static void pick_operands(dice *random, const graph *program, node *command) {
  t_memory_kind kind = program->kind;
  static const uint32_t counts[] = {1, 2, 3, 7, 31, 32, 33, 64, 127, 257, 1021, 1025, ARENA_WORDS};
  uint32_t count = counts[below(random, T_COUNT(counts))];
  // Two different device arenas.
  uint32_t to = 1 + below(random, ARENAS - 1);
  uint32_t from = 1 + (to + below(random, ARENAS - 2)) % (ARENAS - 1);
  uint32_t host_side = command->op == OP_COPY ? below(random, 3) : 0;
  if (program->recorded && kind == T_BUFFER && t_device()->api == T_OPENCL)
    host_side = 0; // OpenCL's command buffers neither read nor write a buffer.
  if (command->op == OP_HOST_TASK || host_side == 1)
    to = 0;
  if (host_side == 2)
    from = 0;
  command->value = below(random, 1000);
  if (command->op == OP_MARKER || command->op == OP_BARRIER)
    return;
  command->to = span_in(random, to, command->op == OP_REDUCE ? 1 : count);
  if (command->op != OP_FILL && command->op != OP_HOST_TASK)
    command->from = span_in(random, from, count);
  if (command->op == OP_REDUCE && kind == T_BUFFER) // A buffer cannot be bound at any offset.
    command->to.first = command->from.first = 0;
  // A copy between two allocations of the driver's own is no write from host memory.
  if (t_host_sources_must_be_ready() && (kind == T_BUFFER || host_arena_kind() == T_PLAIN))
    keep_host_sources_ready(command);
}

graph graph_generate(uint64_t seed, t_exploration plan) {
  dice random;
  t_pattern(random.state, sizeof random.state, 0, seed * sizeof(uint64_t));
  graph made = {.seed = seed, .recorded = plan.recorded};
  made.kind = below(&random, 2) ? T_BUFFER : t_device_kind();
  made.thread_count = 1 + below(&random, MAX_THREADS);
  size_t queue_count = 1 + below(&random, MAX_QUEUES), gates = 1 + below(&random, MAX_GATES);
  for (size_t q = 0; q < MAX_QUEUES; ++q)
    made.in_order[q] = below(&random, 3) == 0 || !t_has(T_OUT_OF_ORDER);
  // A host task that blocks may hold up every other, so such gates are not mixed with tasks.
  // A recorded command cannot wait for a gate, so there one holds the whole replay.
  made.node_count = t_has(T_NATIVE_GATES) && !plan.recorded ? gates : 0;

  // Waits that no conflict calls for: most graphs get few, so that many commands stay unordered.
  size_t rarity = 2 + below(&random, 5);
  for (size_t n = 0; n < GRAPH_COMMANDS; ++n) {
    size_t index = made.node_count++;
    node *command = &made.nodes[index];
    command->op = index ? pick_operation(&random, plan) : OP_FILL;
    command->queue = below(&random, queue_count);
    pick_operands(&random, &made, command);
    if (index && (command->op == OP_MARKER || below(&random, rarity) == 0))
      for (size_t left = 1 + below(&random, 3); left > 0; --left)
        command->waits[command->wait_count++] =
            (uint8_t)below(&random, below(&random, 3) == 0 && gates < index ? gates : index);
  }
  graph_order(&made);
  return made;
}
