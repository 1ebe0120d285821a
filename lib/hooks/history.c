// The trace, and the ring of recent calls that a supervisor reads after its child has died.
#include "core.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/driver_calls.h>
#include <sys/mman.h>

enum { RING_SIZE = 64, FINISHED_CALLS_SHOWN = 12, NAME_SIZE = 48 };

typedef struct entry {
  // Twice the call's ticket, plus 1 while it is in flight; 0 if the entry is empty.
  _Atomic uint64_t state;
  char name[NAME_SIZE], details[HOOKS_DETAILS_SIZE], result[NAME_SIZE];
} entry;

static struct ring {
  _Atomic uint64_t tickets;
  entry entries[RING_SIZE];
} * ring;

static bool tracing;

HOOKS_REGISTRATION static void read_trace_switch(void) {
  const char *value = getenv("SYCLIT_TRACE");
  tracing = value && *value && strcmp(value, "0") != 0;
}

bool hooks_watched(void) { return ring || tracing; }

void hooks_detail(char *details, const char *format, ...) {
  size_t used = strlen(details);
  va_list values;
  va_start(values, format);
  vsnprintf(details + used, HOOKS_DETAILS_SIZE - used, format, values);
  va_end(values);
}

// Gives the new length.
static size_t append(char *details, size_t used, const char *text, size_t length) {
  size_t room = HOOKS_DETAILS_SIZE - 1 - used;
  length = length < room ? length : room;
  memcpy(details + used, text, length);
  details[used + length] = '\0';
  return used + length;
}

void hooks_detail_words(char *details, const char *words) {
  append(details, strlen(details), words, strlen(words));
}

void hooks_detail_text(char *details, const char *key, const char *text) {
  if (!text || !*text)
    return;
  size_t used = append(details, strlen(details), " ", 1);
  used = append(details, append(details, used, key, strlen(key)), "=", 1);
  append(details, used, text, strcspn(text, "\n"));
}

void hooks_detail_digits(char *details, const char *before, uint64_t value, unsigned base) {
  char digits[20], *first = digits + sizeof digits;
  do
    *--first = "0123456789abcdef"[value % base];
  while (value /= base);
  size_t used = append(details, strlen(details), before, strlen(before));
  append(details, used, first, (size_t)(digits + sizeof digits - first));
}

// The last byte of `to` is always NUL, so the text is terminated wherever a crash stops us.
static void store(char *to, size_t size, const char *text) {
  if (!memccpy(to, text, '\0', size - 1))
    memcpy(to + size - sizeof "...", "...", sizeof "...");
}

// Steps over calls in flight: one that hangs must outlast other threads' calls.
static uint64_t claim_entry(void) {
  for (int tries = 0; tries < RING_SIZE; tries++) {
    uint64_t ticket = ++ring->tickets;
    entry *slot = &ring->entries[ticket % RING_SIZE];
    uint64_t state = slot->state;
    if (state % 2 == 0 && atomic_compare_exchange_strong(&slot->state, &state, ticket * 2 + 1))
      return ticket;
  }
  return 0;
}

static atomic_bool seen_a_call;

bool hooks_have_seen_a_call(void) { return seen_a_call; }

static void (*_Atomic visitor)(const char *name);

void hooks_visit_calls(void (*visit)(const char *name)) { visitor = visit; }

hooks_call hooks_enter(const char *name, const char *details) {
  if (!seen_a_call && !atomic_exchange(&seen_a_call, true))
    hooks_log(hooks_ledger_path(), "first 0 %s\n", name);
  hooks_call call = {name, details, ring ? claim_entry() : 0};
  if (call.ticket) {
    entry *slot = &ring->entries[call.ticket % RING_SIZE];
    store(slot->name, sizeof slot->name, name);
    store(slot->details, sizeof slot->details, details);
  }
  void (*visit)(const char *name) = visitor;
  if (visit)
    visit(name);
  return call;
}

static size_t write_line(char *to, size_t size, const char *name, const char *details,
                         const char *result) {
  const char *aside = strchrnul(details, HOOKS_ASIDE);
  return (size_t)snprintf(to, size, "%s%.*s -> %s%s%s%s\n", name, (int)(aside - details), details,
                          result, *aside ? " (" : "", *aside ? aside + 1 : "", *aside ? ")" : "");
}

void hooks_leave(hooks_call call, const char *result) {
  hooks_end_wait();
  if (call.ticket) {
    entry *slot = &ring->entries[call.ticket % RING_SIZE];
    uint64_t in_flight = call.ticket * 2 + 1;
    if (slot->state == in_flight) {
      store(slot->details, sizeof slot->details, call.details);
      store(slot->result, sizeof slot->result, result);
      atomic_compare_exchange_strong(&slot->state, &in_flight, call.ticket * 2);
    }
  }
  if (tracing) {
    char line[2 * HOOKS_DETAILS_SIZE];
    write_line(line, sizeof line, call.name, call.details, result);
    fprintf(stderr, "syclit: %s", line);
  }
}

void hooks_history_share(void) {
  if (ring)
    return;
  void *memory =
      mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory != MAP_FAILED)
    ring = memory;
}

void hooks_history_clear(void) {
  for (size_t i = 0; ring && i < RING_SIZE; i++)
    ring->entries[i].state = 0;
}

static int compare_states(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left;
  uint64_t b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static void read_states(uint64_t states[RING_SIZE]) {
  for (size_t i = 0; i < RING_SIZE; i++)
    states[i] = ring ? ring->entries[i].state : 0;
  qsort(states, RING_SIZE, sizeof states[0], compare_states);
}

static const entry *entry_in(uint64_t state) { return &ring->entries[state / 2 % RING_SIZE]; }

void hooks_history_in_flight(char *text, size_t size) {
  uint64_t states[RING_SIZE];
  read_states(states);
  size_t used = (size_t)snprintf(text, size, "%s", "");
  for (size_t i = 0; i < RING_SIZE && used < size; i++) {
    bool wanted = states[i] % 2;
    for (size_t j = 0; wanted && j < i; j++)
      wanted =
          states[j] % 2 == 0 || strcmp(entry_in(states[j])->name, entry_in(states[i])->name) != 0;
    if (wanted)
      used += (size_t)snprintf(text + used, size - used, "%s%s", used ? " " : "",
                               entry_in(states[i])->name);
  }
}

void hooks_history_describe(char *text, size_t size) {
  if (size)
    text[0] = '\0';
  uint64_t states[RING_SIZE];
  read_states(states);
  size_t used = 0;
  for (size_t i = 0; i < RING_SIZE && used < size; i++) {
    bool in_flight = states[i] % 2;
    if (!states[i] || (!in_flight && i < RING_SIZE - FINISHED_CALLS_SHOWN))
      continue;
    const entry *slot = entry_in(states[i]);
    used += write_line(text + used, size - used, slot->name, slot->details,
                       in_flight ? "in flight" : slot->result);
  }
}
