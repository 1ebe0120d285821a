// The table of ways to order two commands.
#include "harness/api/gate.h"
#include "harness/runner/rows.h"

#include <stdio.h>
#include <string.h>
#include <syclit/ordering.h>

enum { STAGES = 3 };

typedef struct course {
  t_way way;
  t_gate_kind gate_kind;
  char label[128];
  t_queue queues[STAGES], side;
  t_mem spare;
  size_t others;    // The events of a wait list that do not matter.
  t_event *padding; // Those events.
  t_gate *decoys;   // Their gates, if they are pending.
  t_event *list;
} course;

static bool host_waits(t_link link) { return link == T_BY_EVENT_WAIT || link == T_BY_QUEUE_WAIT; }

static bool is_barrier(t_link link) { return link == T_BY_BARRIER || link == T_BY_LISTED_BARRIER; }

// A SYCL runtime may block in a barrier's submission until the host tasks before it have returned.
// One case is about that. Here the gate is set to open first, and a wait shows the order.
static bool may_block(const course *course, unsigned groups) {
  return (groups & T_BLOCKING) || (t_is_sycl() && course->gate_kind == T_GATE_HOST &&
                                   ((groups & T_FENCES) || is_barrier(course->way.link)));
}

static void label(course *course) {
  const t_way *way = &course->way;
  char list[48] = "";
  if (course->others)
    snprintf(list, sizeof list, ", %zu %s events before and %zu behind", way->before,
             way->pending ? "pending" : "complete", way->behind);
  snprintf(course->label, sizeof course->label, "%s gate, %s%s%s%s%s%s",
           course->gate_kind == T_GATE_HOST ? "host" : "native",
           (way->flags & T_IN_ORDER) ? "in order" : "out of order",
           (way->flags & T_PROFILED) ? ", profiled" : "",
           (way->flags & T_NO_EVENTS) ? ", no events" : "",
           (way->flags & T_SHORTCUTS) ? ", shortcuts" : "", way->across ? ", across queues" : "",
           list);
}

static course course_new(t_way way) {
  if (is_barrier(way.link))
    t_require(T_BARRIERS);
  if (way.link == T_BY_MARKER && t_is_sycl())
    t_skip("SYCL has no marker without a wait list");
  if (way.pending) // A runtime may run one host task at a time.
    t_require(T_NATIVE_GATES);
  size_t others = way.before + way.behind;
  course made = {.way = way,
                 .side = t_queue_with(T_IN_ORDER),
                 .spare = t_device_array(int, 1),
                 .others = others,
                 .padding = T_SCRATCH(t_event, others + 1),
                 .decoys = T_SCRATCH(t_gate, others + 1),
                 .list = T_SCRATCH(t_event, others + 1)};
  for (size_t i = 0; i < STAGES; ++i)
    made.queues[i] = i == 0 || way.across ? t_queue_with(way.flags) : made.queues[0];
  for (size_t i = 0; i < others && !way.pending; ++i)
    made.padding[i] = t_fill(made.side, made.spare, int, 0, NOW);
  t_finish(made.side);
  return made;
}

static bool use_gate(course *course, t_gate_kind kind) {
  course->gate_kind = kind;
  label(course);
  return t_has_gate(kind) && (!course->way.usual_gate || kind == gate_usual_kind());
}

static t_gate close_gates(const course *course) {
  for (size_t i = 0; i < course->others && course->way.pending; ++i) {
    course->decoys[i] = t_gate_of(T_GATE_NATIVE);
    course->padding[i] = course->decoys[i].event;
  }
  return t_gate_of(course->gate_kind);
}

static void open_decoys(const course *course) {
  for (size_t i = 0; i < course->others && course->way.pending; ++i)
    t_gate_open(course->decoys[i]);
}

static t_after listed(const course *course, t_event event) {
  size_t before = course->way.before;
  memcpy(course->list, course->padding, before * sizeof(t_event));
  course->list[before] = event;
  memcpy(course->list + before + 1, course->padding + before, course->way.behind * sizeof(t_event));
  return AFTER_EACH(course->others + 1, course->list);
}

// Puts the command of `stage` after `earlier`, and gives that command's wait list.
static t_after link_to(const course *course, size_t stage, t_event earlier) {
  const t_after unrelated = AFTER_EACH(course->others, course->padding);
  switch (course->way.link) {
  case T_BY_QUEUE:
    return unrelated;
  case T_BY_BARRIER:
    t_barrier(course->queues[stage], NOW);
    return unrelated;
  case T_BY_LISTED_BARRIER:
    t_barrier(course->queues[stage], listed(course, earlier));
    return NOW;
  case T_BY_MARKER:
    return listed(course, t_marker(course->queues[stage - 1], NOW));
  case T_BY_LISTED_MARKER:
    return listed(course, t_marker(course->queues[stage - 1], listed(course, earlier)));
  default: // With no event, the queue that is waited for is in order.
    return earlier ? listed(course, earlier) : NOW;
  }
}

// A queue with no events has nothing to ask, so there only the data shows a command that ran early.
static void expect_held(const course *course, t_gate gate, t_event event) {
  if (event)
    t_check_held("the command", event);
  else
    t_check_held("a bystander", t_memset(course->side, course->spare, 0, AFTER(gate.event)));
}

static void expect_returned_late(t_gate gate, const char *call) {
  t_check(t_gate_is_open(gate), "%s returned while the gate was closed", call);
}

// A queue's wait that returns early fails the cases about such waits. The second wait, for the
// round's last event if it has one, keeps that fault from showing as lost order in all the others.
static void finish(const course *course, t_gate gate, t_event last) {
  t_gate_open(gate);
  for (size_t i = 0; i < (course->way.across ? STAGES : 1); ++i)
    t_finish(course->queues[i]);
  if (last)
    t_wait(last);
}

// The host's wait for the command of a stage, which must outlast the gate.
static void expect_wait_is_held(const course *course, size_t stage, t_event event, t_gate gate) {
  if (course->way.link == T_BY_QUEUE_WAIT || !event)
    t_finish(course->queues[stage]);
  else
    t_wait_all(course->way.link == T_BY_EVENT_WAIT ? listed(course, event) : AFTER(event));
  expect_returned_late(gate, "the wait");
  if (event)
    t_check(t_event_status(event) == T_COMPLETE, "the command is not complete after the wait");
}

// This and run_held give the event of the last command that they submit.
static t_event run_blocking(const course *course, t_specimen specimen, t_gate gate, t_event feed) {
  open_decoys(course);
  t_gate_open_later(gate);
  t_event own = t_specimen_submit(specimen, course->queues[1], link_to(course, 1, feed));
  if (t_specimen_group(specimen) == T_BLOCKING) {
    expect_returned_late(gate, "the submission");
  } else if (host_waits(course->way.link)) {
    expect_wait_is_held(course, 1, own, gate);
  } else {
    t_event take = t_specimen_take(specimen, course->queues[2], link_to(course, 2, own));
    expect_wait_is_held(course, 2, take, gate);
    return take;
  }
  return own;
}

static t_event run_held(const course *course, t_specimen specimen, t_gate gate, t_event feed) {
  t_event own = t_specimen_submit(specimen, course->queues[1], link_to(course, 1, feed));
  bool waits = host_waits(course->way.link);
  t_event take =
      waits ? NULL : t_specimen_take(specimen, course->queues[2], link_to(course, 2, own));
  open_decoys(course);
  expect_held(course, gate, own);
  if (take)
    t_check(t_event_status(take) != T_COMPLETE || t_gate_is_open(gate),
            "the next command is complete while the gate is closed");
  if (waits) {
    t_gate_open_later(gate);
    expect_wait_is_held(course, 1, own, gate);
  }
  return waits ? own : take;
}

static void run_round(const course *course, t_specimen specimen) {
  ROW_OR(return, "%s (%s)", t_specimen_name(specimen), course->label);
  t_scope scope = t_scope_begin();
  t_specimen_begin(specimen);
  t_gate gate = close_gates(course);
  t_event feed = t_specimen_feed(specimen, course->queues[0], AFTER(gate.event));
  t_event last = may_block(course, t_specimen_group(specimen))
                     ? run_blocking(course, specimen, gate, feed)
                     : run_held(course, specimen, gate, feed);
  // After a wait that did its job, the data must be there without another.
  if (!host_waits(course->way.link) || !t_gate_is_open(gate))
    finish(course, gate, last);
  t_specimen_end(specimen);
  t_scope_end(scope);
}

void t_check_ordered(t_specimen *specimens, t_way way) {
  t_scope whole = t_scope_begin();
  course course = course_new(way);
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_HOST; ++kind)
    if (use_gate(&course, kind))
      FOR_EACH_SPECIMEN (specimen, specimens)
        run_round(&course, specimen);
  t_scope_end(whole);
}

static void run_pair(const course *course, t_specimen first, t_specimen second) {
  t_scope scope = t_scope_begin();
  t_specimen_begin(first);
  t_specimen_begin(second);
  t_gate gate = close_gates(course);
  bool blocks = may_block(course, t_specimen_group(first) | t_specimen_group(second));
  if (blocks)
    t_gate_open_later(gate);
  t_event earlier = t_specimen_submit(first, course->queues[0], AFTER(gate.event));
  t_event later = t_specimen_submit(second, course->queues[1], link_to(course, 1, earlier));
  open_decoys(course);
  if (blocks)
    expect_wait_is_held(course, 1, later, gate);
  else
    t_check_held("the second command", later);
  finish(course, gate, later);
  t_specimen_end(second);
  t_specimen_end(first);
  t_scope_end(scope);
}

// A command that crashes does so in each of its pairs, which would use up the case's restarts. So
// `strikes` counts, for the first command and the second, the pairs that were cut short.
static void visit_pair(const course *course, t_specimen first, t_specimen second,
                       unsigned *strikes[2]) {
  T_ROW_STATE(row) = t_row_begin("%s after %s (%s)", t_specimen_name(second),
                                 t_specimen_name(first), course->label);
  *strikes[0] += row.was_cut_short;
  *strikes[1] += row.was_cut_short;
  if (row.runs && (*strikes[0] >= ROWS_IN_VAIN || *strikes[1] >= ROWS_IN_VAIN))
    t_row_left_out("earlier pairs with %s were cut short",
                   t_specimen_name(*strikes[0] >= ROWS_IN_VAIN ? first : second));
  else if (row.runs)
    run_pair(course, first, second);
}

static size_t count_of(t_specimen *specimens) {
  size_t count = 0;
  while (specimens[count])
    ++count;
  return count;
}

void t_check_pairs(t_specimen *firsts, t_specimen *seconds, t_way way) {
  t_scope whole = t_scope_begin();
  course course = course_new(way);
  unsigned *as_first = T_SCRATCH(unsigned, count_of(firsts));
  unsigned *as_second = T_SCRATCH(unsigned, count_of(seconds));
  for (t_gate_kind kind = T_GATE_NATIVE; kind <= T_GATE_HOST; ++kind)
    if (use_gate(&course, kind))
      for (size_t i = 0; firsts[i]; ++i)
        for (size_t j = 0; seconds[j]; ++j)
          visit_pair(&course, firsts[i], seconds[j], (unsigned *[]){&as_first[i], &as_second[j]});
  t_scope_end(whole);
}
