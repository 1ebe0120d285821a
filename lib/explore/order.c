// Which commands of a graph are ordered, and the waits that make it free of races.
#include "graph.h"

// OpenCL leaves it undefined for two queues to change one buffer at once, even at different places.
static bool overlap(const graph *program, span a, span b) {
  if (!a.count || !b.count || a.arena != b.arena)
    return false;
  return (program->kind == T_BUFFER && a.arena != 0) ||
         (a.first < b.first + b.count && b.first < a.first + a.count);
}

static bool conflict(const graph *program, const node *a, const node *b) {
  return overlap(program, a->to, b->to) || overlap(program, a->to, b->from) ||
         overlap(program, a->from, b->to);
}

static node_set with_ancestors(const graph *program, size_t index) {
  return NODE(index) | program->before[index];
}

static bool queue_orders(const graph *program, const node *earlier, const node *later) {
  if (earlier->op == OP_GATE || later->op == OP_GATE || earlier->queue != later->queue)
    return false;
  if (program->in_order[later->queue])
    return true;
  // Several drivers let a marker or barrier with a wait list pass an earlier barrier.
  // Basic/order_barriers.c shows that; here it would hide every other finding.
  if (later->op == OP_MARKER || later->op == OP_BARRIER)
    return later->wait_count == 0;
  return earlier->op == OP_BARRIER;
}

// Several drivers remember only a queue's last barrier. Basic/barrier_stacked.c shows that; here it
// would hide every other finding, so a barrier with a wait list also waits for the one before it.
static bool stacked(const node *earlier, const node *later) {
  return earlier->op == OP_BARRIER && later->op == OP_BARRIER && earlier->queue == later->queue;
}

void graph_order(graph *program) {
  for (size_t index = 0; index < program->node_count; ++index) {
    node *command = &program->nodes[index];
    node_set before = 0;
    for (size_t w = 0; w < command->wait_count; ++w)
      before |= with_ancestors(program, command->waits[w]);
    for (size_t earlier = 0; earlier < index; ++earlier)
      if (queue_orders(program, &program->nodes[earlier], command))
        before |= with_ancestors(program, earlier);
    // Latest first, so that no added wait is implied by another.
    for (size_t earlier = index; earlier-- > 0;) {
      const node *other = &program->nodes[earlier];
      if (!(before & NODE(earlier)) &&
          (conflict(program, other, command) || stacked(other, command))) {
        command->waits[command->wait_count++] = (uint8_t)earlier;
        before |= with_ancestors(program, earlier);
      }
    }
    program->before[index] = before;
  }
}

node_set graph_gates_from(const graph *program, size_t first_closed) {
  node_set gates = 0;
  for (size_t index = first_closed; index < program->node_count; ++index)
    if (program->nodes[index].op == OP_GATE)
      gates |= NODE(index);
  return gates;
}

bool graph_directly_before(const graph *program, size_t earlier, size_t later) {
  node_set direct = program->before[later];
  for (size_t between = earlier + 1; between < later; ++between)
    if (program->before[later] & NODE(between))
      direct &= ~program->before[between];
  return direct & NODE(earlier);
}
