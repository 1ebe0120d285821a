// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A buffer is used in turn by the host and by two contexts, in each sequence of places and of ways
// to access it. The runtime must allocate, map and copy so that the last reader sees the model.
#include "../uses.h"

#include <stdio.h>

typedef enum place { HOST, HERE, THERE, PLACES } place;
static const char *const place_names[] = {"host", "here", "there"};

typedef enum access { READS, WRITES_PART, OVERWRITES, UPDATES, OVERWRITES_PART } access;
static const char *const access_names[] = {"reads", "writes part", "overwrites", "updates",
                                           "overwrites part"};

typedef struct step {
  place where;
  access how;
} step;

// Gives what a reader saw. No kernel runs, since each context would compile it again.
static reading take_step(grid data, step step, const t_queue queues[PLACES]) {
  t_queue queue = queues[step.where];
  bool is_part = step.how == WRITES_PART || step.how == OVERWRITES_PART;
  t_accessor to = is_part ? span_in(data, 13, 101, T_WRITE) : all_of(data, T_WRITE);
  to.no_init = step.how == OVERWRITES || step.how == OVERWRITES_PART;
  if (step.how == READS && queue)
    return read_by(BY_HOST_COPY, queue, data, NOW);
  if (step.how == READS)
    EXPECT_GRID(data);
  else if (step.how == UPDATES && queue)
    write_by(BY_HOST_TASK, queue, data, NOW);
  else if (step.how == UPDATES)
    update_on_host(data);
  else if (queue)
    write_through(is_part ? BY_HOST_COPY : BY_FILL, queue, data, to, NOW);
  else
    t_visit_on_host(modelled(data, (t_group){.to = to, .value = *fresh_ints(1)}));
  return (reading){0};
}

static void expect_sequence(t_source source, const step *steps, size_t count,
                            const t_queue queues[PLACES]) {
  char name[160] = "";
  for (size_t i = 0; i < count; ++i)
    snprintf(name + strlen(name), sizeof name - strlen(name), ", %s %s",
             place_names[steps[i].where], access_names[steps[i].how]);
  ROW_OR(return, "%s%s", source_names[source], name);
  t_scope scope = t_scope_begin();
  grid data = grid_from(source, INTS);
  reading *readings = T_SCRATCH(reading, count);
  for (size_t i = 0; i < count; ++i)
    readings[i] = take_step(data, steps[i], queues);
  EXPECT_GRID(data);
  for (size_t i = 0; i < count; ++i)
    if (readings[i].event)
      EXPECT_READING(readings[i]);
  t_scope_end(scope);
}

static step step_number(size_t number) { return (step){number % PLACES, number / PLACES}; }
enum { STEPS = PLACES * OVERWRITES_PART };

// Every sequence of this many steps, or one in `stride`. The two contexts are alike, so a sequence
// never comes to the second one first. Coming to it with no_init is a case of its own.
static void expect_sequences(t_source source, size_t length, size_t stride) {
  const t_queue queues[] = {NULL, t_queue_new(), queue_elsewhere()};
  size_t total = 1;
  for (size_t i = 0; i < length; ++i)
    total *= STEPS;
  for (size_t number = 0; number < total; number += stride) {
    step steps[4];
    place first = HOST;
    const step *arrival = NULL;
    for (size_t i = 0, rest = number; i < length; ++i, rest /= STEPS) {
      steps[i] = step_number(rest % STEPS);
      first = first == HOST ? steps[i].where : first;
      arrival = !arrival && steps[i].where == THERE ? &steps[i] : arrival;
    }
    if (arrival && arrival->how == OVERWRITES)
      continue;
    if (first == HERE && (source != T_FROM_RANGE || steps[0].how == OVERWRITES))
      expect_sequence(source, steps, length, queues);
  }
}

CASE(each_source, RULE(sycl_buffer_across_contexts),
     "However a buffer was made, its data follows any two uses") {
  for (t_source source = T_FROM_RANGE; source <= T_FROM_SHARED_PTR; ++source)
    if (source != T_FROM_CONST_POINTER) // The host's writes to it have a case of their own.
      expect_sequences(source, 2, 1);
}

CASE(three_uses, RULE(sycl_buffer_across_contexts), "A buffer's data follows any three uses") {
  expect_sequences(T_FROM_POINTER, 3, t_thorough() ? 1 : 5);
}

static void expect_no_init_anywhere(access last) {
  const t_queue queues[] = {NULL, t_queue_new(), queue_elsewhere()};
  for (access how = READS; how <= UPDATES; ++how)
    for (place where = HOST; where < PLACES; ++where)
      if (where != THERE || how == OVERWRITES || t_thorough())
        expect_sequence(T_FROM_POINTER, (step[]){{HERE, how}, {where, last}}, 2, queues);
}

CASE(whole_no_init, RULE(sycl_buffer_across_contexts),
     "What a no_init accessor writes is kept, wherever the buffer was used before") {
  expect_no_init_anywhere(OVERWRITES);
}

CASE(ranged_no_init, RULE(sycl_no_init_range),
     "A ranged no_init accessor keeps the rest, wherever the buffer was used before") {
  expect_no_init_anywhere(OVERWRITES_PART);
}
