#include "harness/runner/rows.h"

#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRIES = 1 << 17, SLOTS = 2 * ENTRIES, TEXT_BYTES = 16 << 20, DEPTH = 8 };
enum { LABEL_BYTES = sizeof((place *)0)->row, REASON_BYTES = 512 };

// An entry is found by a hash. Under that of a row's full name it holds the outcome. A name may
// come up many times, so another entry, under the name and the enclosing visit, counts the visits.
typedef struct entry {
  uint64_t key;
  uint32_t slot;
  uint32_t name, reason; // Places in `text`, or 0.
  bool checked, failed, has_rows, by_reference;
  uint32_t cut_short;            // How many rows inside it were abandoned.
  uint32_t pass, visits, judged; // The visits so far in that pass, and how many have ever ended.
} entry;

typedef struct open_row {
  row_id outcome, counter;
  uint32_t visit; // Counts from 1.
  uint64_t key;   // Of this visit.
  uint64_t label; // Its hash.
  place outside;
} open_row;

static struct table {
  uint32_t count, text_bytes, pass;
  bool repeat, overflowed;
  row_id current; // The main thread's row or label, which gets the checks since `checks_before`.
  row_id latest;
  uint_fast64_t checks_before;
  uint32_t depth;
  open_row open[DEPTH + 1]; // The first stands for the case.
  uint32_t spent, abandoned_count, last_skip;
  uint64_t abandoned[ROWS_ALLOWANCE + 1];
  row_id slots[SLOTS];
  entry entries[ENTRIES];
  char text[TEXT_BYTES];
} * table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool runs_body;

void rows_share(void) { table = verdict_shared_memory(sizeof *table); }

void rows_clear(void) {
  for (row_id id = 1; id <= table->count; ++id)
    table->slots[table->entries[id].slot] = 0;
  memset(table, 0, offsetof(struct table, slots));
}

static uint64_t hash(uint64_t seed, const char *text) {
  uint64_t value = (seed ^ 0xCBF29CE484222325U) * 0x9E3779B97F4A7C15U;
  for (; *text; ++text)
    value = (value ^ (unsigned char)*text) * 0x100000001B3U;
  return value ^ (value >> 32);
}

// Gives 0 once the table is full. That entry is written to like any other, and never reported.
static row_id find(uint64_t key) {
  uint32_t slot = key % SLOTS;
  for (; table->slots[slot]; slot = (slot + 1) % SLOTS)
    if (table->entries[table->slots[slot]].key == key)
      return table->slots[slot];
  if (table->count + 1 == ENTRIES || table->text_bytes > TEXT_BYTES - 2 * DEPTH * LABEL_BYTES) {
    table->overflowed = true;
    return 0;
  }
  table->entries[table->count + 1] = (entry){.key = key, .slot = slot};
  return table->slots[slot] = ++table->count;
}

static uint32_t keep(const char *first, const char *between, const char *last) {
  uint32_t at = table->text_bytes + 1;
  if (strlen(first) + strlen(between) + strlen(last) >= TEXT_BYTES - at - 1)
    return 0;
  char *end = stpcpy(stpcpy(stpcpy(table->text + at, first), between), last);
  table->text_bytes = (uint32_t)(end - table->text);
  return at;
}

static const char *name_of(row_id row) { return row ? table->text + table->entries[row].name : ""; }

static open_row *innermost(void) { return &table->open[table->depth]; }

static row_id outcome_named(const char *label) {
  row_id outer = innermost()->outcome;
  if (!label[0] || hash(0, label) == innermost()->label)
    return outer;
  row_id row = find(hash(outer, label));
  if (row && !table->entries[row].name)
    table->entries[row].name = keep(name_of(outer), outer ? " / " : "", label);
  table->entries[outer].has_rows = true;
  return row;
}

static void move_to(row_id row) {
  if (shared->checks != table->checks_before) {
    table->entries[table->current].checked = true;
    table->entries[table->current].reason = 0;
  }
  table->checks_before = shared->checks;
  table->current = table->latest = row;
}

static void leave_out(row_id row, const char *reason) {
  move_to(table->current);
  entry *outcome = &table->entries[row];
  if (row && !outcome->reason)
    outcome->reason = keep(reason, "", "");
}

static void show_label(const char *label, row_id row) {
  place now = verdict_swap_place(NULL);
  snprintf(now.row, sizeof now.row, "%s", label);
  now.row_id = row;
  verdict_swap_place(&now);
  // The last label of any thread is what a crash or a watchdog has to go by.
  memcpy(shared->row, now.row, sizeof now.row);
  table->latest = row;
}

static void set_label(const char *label) {
  row_id row = outcome_named(label);
  if (runs_body)
    move_to(row);
  else // Checks are not counted by thread.
    table->entries[row].checked |= label[0] != '\0';
  show_label(label, row);
}

#define FORMAT(text, format)                                                                       \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  vsnprintf(text, sizeof(text), format, arguments);                                                \
  va_end(arguments)

void t_row(const char *format, ...) {
  char label[LABEL_BYTES];
  FORMAT(label, format);
  pthread_mutex_lock(&lock);
  set_label(label);
  pthread_mutex_unlock(&lock);
}

void t_row_left_out(const char *format, ...) {
  char reason[REASON_BYTES];
  FORMAT(reason, format);
  pthread_mutex_lock(&lock);
  snprintf(shared->passed_over, sizeof shared->passed_over, "%s", reason);
  if (runs_body)
    leave_out(table->current, reason);
  pthread_mutex_unlock(&lock);
}

static bool was_abandoned(uint64_t key) {
  for (uint32_t i = 0; i < table->abandoned_count; ++i)
    if (table->abandoned[i] == key)
      return true;
  return false;
}

// SYCLIT_ROW names the only row to run. Those around it and inside it run too.
static bool is_wanted(const char *name) {
  const char *wanted = getenv("SYCLIT_ROW");
  if (!wanted || !wanted[0])
    return true;
  size_t common = strlen(name) < strlen(wanted) ? strlen(name) : strlen(wanted);
  const char *rest = name[common] ? name + common : wanted + common;
  return strncmp(name, wanted, common) == 0 && (!rest[0] || strncmp(rest, " / ", 3) == 0);
}

static t_row_state visit(const char *label, bool prepares) {
  row_id id = runs_body && table->depth < DEPTH ? find(hash(~innermost()->key, label)) : 0;
  if (!id) {
    set_label(label);
    return (t_row_state){.runs = true};
  }
  entry *counter = &table->entries[id];
  counter->visits = counter->pass == table->pass ? counter->visits + 1 : 1;
  counter->pass = table->pass;
  open_row row = {outcome_named(label), id,
                  counter->visits,      hash(counter->key + counter->visits, ""),
                  hash(0, label),       verdict_swap_place(NULL)};
  bool judged = row.visit <= counter->judged && !table->repeat;
  if (was_abandoned(row.key))
    return (t_row_state){.was_cut_short = true};
  if (judged && !prepares)
    return (t_row_state){.runs = false};
  if (!prepares && !is_wanted(name_of(row.outcome))) {
    leave_out(row.outcome, "SYCLIT_ROW names another row");
    return (t_row_state){.runs = false};
  }
  bool hopeless =
      table->depth > 0 && table->entries[innermost()->counter].cut_short >= ROWS_IN_VAIN;
  if ((table->spent >= ROWS_ALLOWANCE || hopeless) && !prepares) {
    leave_out(row.outcome, "too many earlier rows were cut short");
    return (t_row_state){.runs = false};
  }
  table->entries[row.outcome].has_rows |= prepares; // Its checks come later, in other rows.
  table->open[table->depth + 1] = row;
  ++table->depth;
  move_to(row.outcome);
  show_label(label, row.outcome);
  return (t_row_state){.runs = true, .is_open = true};
}

static t_row_state begin(const char *label, bool prepares) {
  pthread_mutex_lock(&lock);
  t_row_state state = visit(label, prepares);
  pthread_mutex_unlock(&lock);
  verdict_step();
  return state;
}

t_row_state t_row_begin(const char *format, ...) {
  char label[LABEL_BYTES];
  FORMAT(label, format);
  return begin(label, false);
}

t_row_state rows_begin_preparation(const char *name) { return begin(name, true); }

void t_row_end(t_row_state *state) {
  if (!state->is_open)
    return;
  state->is_open = false;
  pthread_mutex_lock(&lock);
  const open_row *row = innermost();
  entry *counter = &table->entries[row->counter];
  counter->judged = row->visit > counter->judged ? row->visit : counter->judged;
  --table->depth;
  move_to(row->outside.row_id);
  show_label(row->outside.row, row->outside.row_id);
  pthread_mutex_unlock(&lock);
}

void rows_begin_pass(bool repeat) {
  runs_body = true;
  ++table->pass;
  table->repeat = repeat;
  rows_end_pass();
}

void rows_end_pass(void) {
  pthread_mutex_lock(&lock);
  table->depth = 0;
  set_label("");
  pthread_mutex_unlock(&lock);
}

rows_position rows_position_now(void) { return (rows_position){runs_body, table->depth}; }

void rows_go_on_from(rows_position position) {
  runs_body = position.runs_body;
  if (runs_body)
    table->depth = position.depth;
}

const char *rows_fail(row_id row) {
  row = row ? row : innermost()->outcome;
  table->entries[row].failed = true;
  return name_of(row);
}

row_id rows_latest(void) { return table->latest; }

bool rows_abandon(row_cost cost) {
  bool again = table->depth > 0 && table->spent < ROWS_ALLOWANCE;
  if (shared->skip_reason[0])
    leave_out(table->current, shared->skip_reason);
  if (again) {
    table->abandoned[table->abandoned_count++] = innermost()->key;
    table->spent += cost;
    table->entries[table->open[table->depth - 1].counter].cut_short += cost > COST_OF_SKIP;
    if (shared->skip_reason[0]) {
      leave_out(innermost()->outcome, shared->skip_reason);
      table->last_skip = table->entries[innermost()->outcome].reason;
      shared->skip_reason[0] = '\0';
    }
  }
  move_to(0);
  table->depth = 0;
  return again;
}

static bool passed(const entry *row) {
  return row->name && row->checked && !row->failed && !row->reason;
}

const char *rows_skip_reason(void) {
  for (row_id id = 1; table->last_skip && id <= table->count; ++id)
    if (passed(&table->entries[id]))
      return NULL;
  return table->last_skip ? table->text + table->last_skip : NULL;
}

bool rows_note_reference(void) {
  pthread_mutex_lock(&lock);
  row_id row = table->latest;
  table->entries[row].by_reference = true;
  pthread_mutex_unlock(&lock);
  return row != 0;
}

bool rows_are_by_reference(void) {
  move_to(0);
  size_t ours[2] = {0}, theirs[2] = {0}; // Among the rows that passed, and those that failed.
  for (row_id id = 1; id <= table->count; ++id) {
    const entry *row = &table->entries[id];
    if (row->failed || passed(row))
      ++(row->by_reference ? ours : theirs)[row->failed];
  }
  bool failed = shared->failure_count > 0;
  return ours[failed] > 0 && theirs[failed] == 0;
}

static void report_not_run(record *out, const char *name, const char *reason) {
  record_field(out, "row.skip=%s", name);
  record_field(out, "row.reason=%s", reason);
}

void rows_report(record *out) {
  move_to(0);
  for (row_id id = 1; id <= table->count; ++id) {
    const entry *row = &table->entries[id];
    if (passed(row))
      record_field(out, "row.pass=%s", name_of(id));
    else if (row->name && !row->failed && (row->reason || !row->has_rows))
      report_not_run(out, name_of(id),
                     row->reason ? table->text + row->reason : "it made no check");
  }
  if (table->overflowed)
    report_not_run(out, "(further rows)", "they ran, but are too many to record");
}
