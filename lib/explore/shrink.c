// Makes a failing graph smaller, one edit at a time, for as long as it still fails.
#include "graph.h"

#include <string.h>

// A race does not show in every run.
enum { TRIES = 6 };

static void drop_wait(node *command, size_t position) {
  --command->wait_count;
  memmove(command->waits + position, command->waits + position + 1, command->wait_count - position);
}

// Whatever waited for node `gone` waits for `heir` instead, or for nothing if that is `gone` too.
static bool remove_node(graph *program, size_t gone, size_t heir) {
  if (gone >= program->node_count || heir > gone || program->node_count == 1)
    return false;
  for (size_t index = gone + 1; index < program->node_count; ++index) {
    node command = program->nodes[index];
    for (size_t w = command.wait_count; w-- > 0;) {
      if (command.waits[w] > gone)
        --command.waits[w];
      else if (command.waits[w] == gone && heir != gone)
        command.waits[w] = (uint8_t)heir;
      else if (command.waits[w] == gone)
        drop_wait(&command, w);
    }
    program->nodes[index - 1] = command;
  }
  --program->node_count;
  return true;
}

// An edit changes node `index` in its `choice`th way, and says whether there is such a way.
typedef bool edit(graph *program, size_t index, size_t choice);

static bool remove_plainly(graph *program, size_t index, size_t choice) {
  return choice == 0 && remove_node(program, index, index);
}

static bool remove_with_heir(graph *program, size_t index, size_t choice) {
  return choice < index && remove_node(program, index, choice);
}

static bool remove_wait(graph *program, size_t index, size_t choice) {
  if (choice >= program->nodes[index].wait_count)
    return false;
  drop_wait(&program->nodes[index], choice);
  return true;
}

static bool touch_one_word(graph *program, size_t index, size_t choice) {
  node *command = &program->nodes[index];
  command->to.count = command->to.count > 0;
  command->from.count = command->from.count > 0;
  return choice == 0;
}

static bool use_one_thread(graph *program, size_t index, size_t choice) {
  program->thread_count = 1;
  return index == 0 && choice == 0;
}

// Nodes count most, then waits, then words and threads.
static uint64_t size_of(const graph *program) {
  uint64_t size = ((uint64_t)program->node_count << 40) + program->thread_count;
  for (size_t index = 0; index < program->node_count; ++index) {
    const node *command = &program->nodes[index];
    size += ((uint64_t)command->wait_count << 20) + command->to.count + command->from.count;
  }
  return size;
}

// A marker needs a wait list on SYCL.
static bool is_legal(const graph *program) {
  for (size_t index = 0; index < program->node_count; ++index)
    if (program->nodes[index].op == OP_MARKER && !program->nodes[index].wait_count)
      return false;
  return true;
}

static bool accept(graph *best, graph candidate, finding *found) {
  graph_order(&candidate);
  if (!is_legal(&candidate) || size_of(&candidate) >= size_of(best))
    return false;
  for (int attempt = 0; attempt < TRIES; ++attempt) {
    finding next;
    if (!graph_execute(&candidate, &next) && (next.by_gate || !found->by_gate)) {
      *best = candidate;
      *found = next;
      return true;
    }
  }
  return false;
}

static bool apply_everywhere(graph *best, edit *change, finding *found) {
  bool shrunk = false;
  for (size_t index = best->node_count; index-- > 0;) {
    for (size_t choice = 0; index < best->node_count; ++choice) {
      graph candidate = *best;
      if (!change(&candidate, index, choice))
        break;
      if (accept(best, candidate, found)) {
        shrunk = true;
        break;
      }
    }
  }
  return shrunk;
}

graph graph_shrink(graph failing, finding *found) {
  static edit *const edits[] = {use_one_thread, remove_plainly, remove_with_heir, remove_wait,
                                touch_one_word};
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    for (size_t e = 0; e < T_COUNT(edits); ++e)
      shrunk |= apply_everywhere(&failing, edits[e], found);
  }
  return failing;
}
