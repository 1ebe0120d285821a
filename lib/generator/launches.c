// Chooses a kernel's arguments. Every condition and count depends on one, so a kernel that is
// compiled once can send none, some or all of its items down each path. This follows each item
// through the outline, and keeps only the arguments with which a whole group reaches each barrier,
// in the same round of each loop around it and by the same label of each switch.
#include "outline.h"

#include <string.h>

enum { TRIALS = 500, MOST_STEPS = 400, NO_LOOP = 0 };

typedef struct walk {
  const outline *kernel;
  const uint32_t *numbers;
  uint32_t group, id, steps;
  uint64_t barriers; // A hash of those that it has reached, and how.
  uint16_t visits[MOST_NODES];
} walk;

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ (value + 1)) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 29;
}

// source.c writes the same three functions as text.
static uint32_t value_of(const walk *w, const node *at, uint32_t round) {
  uint32_t place = w->group * w->kernel->items + w->id, n = w->numbers[at->number];
  const uint32_t values[SUBJECT_COUNT] = {[ARGUMENT] = n,
                                          [LOADED] = n,
                                          [VOLATILE] = n,
                                          [CONSTANT] = 2,
                                          [GROUP] = w->group,
                                          [ROUND] = round,
                                          [ITEM] = w->id,
                                          [GLOBAL_ITEM] = place,
                                          [FIRST_INDEX] =
                                              w->id / (w->kernel->items / w->kernel->group[0]),
                                          [DATA] = t_host_input(256 + place) % 16,
                                          [ITEM_AND_ROUND] = w->id + round};
  return values[at->subject];
}

static bool holds(const walk *w, const node *at, uint32_t round) {
  uint32_t value = value_of(w, at, round), n = w->numbers[at->number];
  if (at->subject >= FIRST_ITEM)
    return at->subject == FIRST_ITEM && w->id == 0;
  if (stands_alone(at->subject))
    return value > 1;
  return at->relation == EQUAL ? value == n : (value < n) == (at->relation == BELOW);
}

static uint32_t count_of(const walk *w, const node *at, uint32_t round) {
  uint32_t value = value_of(w, at, round);
  if (stands_alone(at->subject))
    return value;
  return (value & w->numbers[at->number]) + (is_loop(at) && at->subject != DATA);
}

static int follow(walk *w, int index, uint64_t way, uint32_t round);

static int follow_loop(walk *w, const node *at, uint64_t way, uint32_t round) {
  bool strides = at->subject == STRIDE;
  uint32_t end = strides ? w->numbers[at->number] : count_of(w, at, round);
  uint32_t i = strides ? w->id : 0, step = strides ? w->kernel->items : 1;
  for (uint32_t done = 0; i < end || (at->kind == DO && done == 0); i += step, ++done) {
    int flow = follow(w, at->blocks[0], mix(way, done), i);
    if (flow != GOES_ON && flow != CONTINUES)
      return flow == BREAKS ? GOES_ON : flow;
  }
  return GOES_ON;
}

static int follow_switch(walk *w, const node *at, uint64_t way, uint32_t round) {
  int label = (int)(count_of(w, at, round) % MOST_BLOCKS), flow = GOES_ON;
  for (int block = label; block < at->block_count && flow == GOES_ON; ++block)
    flow = follow(w, at->blocks[block], mix(way, (uint64_t)label), round);
  return flow == BREAKS ? GOES_ON : flow;
}

static int follow_node(walk *w, int index, uint64_t way, uint32_t round) {
  const node *at = &w->kernel->nodes[index];
  ++w->visits[index];
  if (at->kind == STATEMENT) {
    if (at->statement->company != PLAIN)
      w->barriers = mix(mix(w->barriers, way), (uint64_t)index);
    return (int)at->statement->flow;
  }
  if (at->kind == IF)
    return follow(w, at->blocks[!holds(w, at, round)], way, round);
  if (is_loop(at))
    return follow_loop(w, at, way, round);
  if (at->kind == SWITCH)
    return follow_switch(w, at, way, round);
  int flow = follow(w, at->blocks[0], way, round);
  return flow == (is_call(at) ? RETURNS : LEAVES_BLOCK) ? GOES_ON : flow;
}

static int follow(walk *w, int index, uint64_t way, uint32_t round) {
  int flow = ++w->steps > MOST_STEPS ? IS_NEVER_REACHED : GOES_ON;
  for (; index && flow == GOES_ON; index = w->kernel->nodes[index].next)
    flow = follow_node(w, index, way, round);
  return flow;
}

// For each node, a bit for each way in which a group comes to it.
enum { SOME_MISS = 1, SOME_COME = 2, SOME_REPEAT = 4, UNEVEN = 8, FIRST_COMES = 16 };
typedef struct paths {
  uint32_t ways[MOST_NODES];
} paths;

static bool group_is_legal(const outline *kernel, const uint32_t *numbers, uint32_t group,
                           paths *taken) {
  uint8_t how[MOST_NODES] = {0};
  walk first = {0};
  for (uint32_t id = 0; id < kernel->items; ++id) {
    walk w = {kernel, numbers, group, .id = id};
    if (follow_node(&w, 0, 0, NO_LOOP) == IS_NEVER_REACHED)
      return false;
    first = id == 0 ? w : first;
    if (w.barriers != first.barriers)
      return false;
    for (int i = 0; i < kernel->node_count; ++i)
      how[i] |= (w.visits[i] ? SOME_COME : SOME_MISS) | (w.visits[i] > 1 ? SOME_REPEAT : 0) |
                (w.visits[i] != first.visits[i] ? UNEVEN : 0) | (first.visits[i] ? FIRST_COMES : 0);
  }
  for (int i = 0; i < kernel->node_count; ++i)
    taken->ways[i] |= 1U << how[i];
  return true;
}

static bool is_legal(const outline *kernel, const uint32_t *numbers, paths *taken) {
  *taken = (paths){0};
  for (uint32_t group = 0; group < T_HOST_GROUPS; ++group)
    if (!group_is_legal(kernel, numbers, group, taken))
      return false;
  return true;
}

// Few arguments are legal for a large kernel, so half of the trials change one that was.
static void draw(const outline *kernel, const launches *found, uint64_t *state, uint32_t *numbers) {
  uint32_t size = kernel->items;
  const uint32_t values[] = {0, 0, 1, 2, 3, size / 4, size - 1, size, 2 * size, 255};
  int used = 0;
  for (int i = 0; i < kernel->node_count; ++i)
    if (has_number(&kernel->nodes[i]) && kernel->nodes[i].number >= used)
      used = kernel->nodes[i].number + 1;
  bool changes = found->count > 0 && random_below(state, 2);
  const uint32_t *old = found->numbers[changes ? random_below(state, found->count) : 0];
  for (int i = 0; i < T_HOST_NUMBERS; ++i) {
    uint32_t value = values[random_below(state, COUNT(values))];
    numbers[i] = i >= used ? 2 : changes && random_below(state, 3) ? old[i] : value;
  }
}

static int partings(const paths *taken, int node_count) {
  int count = 0;
  for (int i = 0; i < node_count; ++i)
    for (int how = 0; how < 32; ++how)
      count += (taken->ways[i] >> how & 1) * (how & UNEVEN ? MOST_NODES : how & SOME_COME);
  return count;
}

// A first launch may include a compile, so a hang in it takes long to tell. It is the least likely
// to hang if few items part ways, and little of the kernel runs.
static void put_tamest_first(launches *found, const paths *each, int node_count) {
  size_t tamest = 0;
  for (size_t i = 1; i < found->count; ++i)
    tamest = partings(&each[i], node_count) < partings(&each[tamest], node_count) ? i : tamest;
  for (int i = 0; i < T_HOST_NUMBERS; ++i) {
    uint32_t first = found->numbers[0][i];
    found->numbers[0][i] = found->numbers[tamest][i];
    found->numbers[tamest][i] = first;
  }
}

launches launches_choose(const outline *kernel) {
  launches found = {0};
  paths any = {0}, each[T_HOST_LAUNCHES];
  uint64_t state = 1;
  // First those that take some node in a new way, and then new combinations of ways.
  for (int trial = 0; trial < 2 * TRIALS && found.count < T_HOST_LAUNCHES; ++trial) {
    uint32_t numbers[T_HOST_NUMBERS];
    draw(kernel, &found, &state, numbers);
    paths *taken = &each[found.count];
    if (!is_legal(kernel, numbers, taken))
      continue;
    bool is_new = trial >= TRIALS;
    for (int i = 0; i < kernel->node_count; ++i) {
      is_new |= (taken->ways[i] & ~any.ways[i]) != 0;
      any.ways[i] |= taken->ways[i];
    }
    for (size_t i = 0; i < found.count; ++i)
      is_new &= memcmp(&each[i], taken, sizeof *taken) != 0;
    if (is_new)
      memcpy(found.numbers[found.count++], numbers, sizeof numbers);
  }
  put_tamest_first(&found, each, kernel->node_count);
  return found;
}
