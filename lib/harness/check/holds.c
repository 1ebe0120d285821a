#include "harness/check/holds.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdio.h>

enum { MOST = 64 }; // A set of them is one word.
typedef enum reason { LISTED, IN_ORDER, FENCED, JOINS, REASON_COUNT } reason;

static struct submitted {
  t_event event;
  t_queue queue;           // NULL for a gate...
  const atomic_bool *open; // ...which has this.
  t_command_kind kind;
  uint64_t follows[REASON_COUNT];
} all[MOST];
static int count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void holds_forget(void) {
  pthread_mutex_lock(&lock);
  count = 0;
  pthread_mutex_unlock(&lock);
}

// The newest, since a host task's event becomes a gate's. Gives -1 if there is none.
static int place_of(t_event event) {
  int at = count - 1;
  while (at >= 0 && (!event || all[at].event != event))
    --at;
  return at;
}

void holds_note_gate(t_event event, const atomic_bool *open) {
  pthread_mutex_lock(&lock);
  if (count > 0 && all[count - 1].event == event)
    --count;
  if (count < MOST)
    all[count++] = (struct submitted){.event = event, .open = open};
  pthread_mutex_unlock(&lock);
}

void holds_note_command(t_queue queue, t_command_kind kind, t_after after, t_event event) {
  if (shared->closed_gates == 0)
    return;
  struct submitted made = {.event = event, .queue = queue, .kind = kind};
  bool joins = (kind == T_CMD_BARRIER || kind == T_CMD_MARKER) && after.count == 0;
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < after.count; ++i)
    if (place_of(after.events[i]) >= 0)
      made.follows[LISTED] |= UINT64_C(1) << place_of(after.events[i]);
  for (int at = 0; at < count; ++at) {
    uint64_t bit = all[at].queue == queue ? UINT64_C(1) << at : 0;
    made.follows[IN_ORDER] |= queue->flags & T_IN_ORDER ? bit : 0;
    made.follows[FENCED] |= all[at].kind == T_CMD_BARRIER ? bit : 0;
    made.follows[JOINS] |= joins ? bit : 0;
  }
  if (count < MOST)
    all[count++] = made;
  pthread_mutex_unlock(&lock);
}

static uint64_t behind_closed_gates(void) {
  uint64_t held = 0;
  for (int at = 0; at < count; ++at) {
    bool is_held = all[at].open && !*all[at].open;
    for (reason why = 0; why < REASON_COUNT; ++why)
      is_held |= (all[at].follows[why] & held) != 0;
    held |= (uint64_t)is_held << at;
  }
  return held;
}

// Each kind is numbered by itself, from the closing of the first gate.
static void write_name(FILE *out, int at) {
  int number = 0;
  for (int i = 0; i <= at; ++i)
    number += all[at].open ? all[i].open != NULL : !all[i].open && all[i].kind == all[at].kind;
  fprintf(out, "%s %d", all[at].open ? "gate" : t_command_name(all[at].kind), number);
}

static void write_chain(FILE *out, int at, uint64_t held) {
  static const char *const links[] = {[LISTED] = "waits for",
                                      [IN_ORDER] = "is in an in-order queue after",
                                      [FENCED] = "was submitted after",
                                      [JOINS] = "has no wait list, and so waits for"};
  fputs("; ", out);
  write_name(out, at);
  for (const char *joint = " ended, though it"; !all[at].open; joint = ", which") {
    reason why = LISTED;
    while (!(all[at].follows[why] & held))
      ++why;
    fprintf(out, "%s %s ", joint, links[why]);
    at = MOST - 1 - __builtin_clzll(all[at].follows[why] & held);
    write_name(out, at);
  }
  fputs(", which is still closed", out);
}

void holds_explain(t_event event, char *text, size_t size) {
  text[0] = '\0';
  pthread_mutex_lock(&lock);
  int at = shared->closed_gates > 0 ? place_of(event) : -1;
  uint64_t held = at >= 0 ? behind_closed_gates() : 0;
  FILE *out = at >= 0 && at < MOST && (held >> at & 1) ? fmemopen(text, size, "w") : NULL;
  if (out) {
    write_chain(out, at, held);
    fclose(out);
    text[size - 1] = '\0';
  }
  pthread_mutex_unlock(&lock);
}
