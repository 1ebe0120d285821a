// Sweeps over the kinds of memory.
#include "harness/public.h"
#include "harness/runner/verdict.h"

#include <syclit/kinds.h>

enum { KIND_COUNT = T_BUFFER + 1 };

static bool applies(const t_kind_row *row) {
  if (!(row->kinds & T_ONLY(row->kind)))
    return false;
  if (!row->from_kinds)
    return row->from == row->kind;
  return (row->from_kinds & T_ONLY(row->from)) &&
         (T_ONLY(row->kind) | T_ONLY(row->from)) != T_RESIDENT;
}

void t_kind_row_leave(t_kind_row *row) { t_row_end(&row->state); }

static bool enter(t_kind_row *row) {
  row->state = row->from_kinds
                   ? t_row_begin("%s to %s", t_kind_name(row->from), t_kind_name(row->kind))
                   : t_row_begin("%s", t_kind_name(row->kind));
  t_memory_kind doubtful = t_has_kind(row->kind) ? row->from : row->kind;
  if (!row->state.runs || t_has_kind(doubtful))
    return row->state.runs;
  t_row_left_out("the device has no %s memory", t_kind_name(doubtful));
  t_kind_row_leave(row);
  return false;
}

bool t_kind_row_next(t_kind_row *row) {
  if (row->queue)
    t_scope_end(row->scope);
  else
    row->queue = t_queue_new();
  t_kind_row_leave(row);
  row->scope = t_scope_begin();
  while (row->next < KIND_COUNT * KIND_COUNT) {
    row->kind = row->next / KIND_COUNT;
    row->from = row->next++ % KIND_COUNT;
    if (applies(row) && enter(row))
      return true;
  }
  if (shared->checks == 0)
    t_skip("%s", rows_skip_reason() ? rows_skip_reason()
                                    : "the subject can do this with no kind of memory that it has");
  return false;
}
