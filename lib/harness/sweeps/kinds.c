// Sweeps over the kinds of memory.
#include "harness/harness.h"

#include <syclit/kinds.h>

enum { KIND_COUNT = T_BUFFER + 1 };

static bool applies(const t_kind_row *row) {
  if (!(row->kinds & T_ONLY(row->kind)) || !t_has_kind(row->kind))
    return false;
  if (!row->from_kinds)
    return row->from == row->kind;
  return (row->from_kinds & T_ONLY(row->from)) && t_has_kind(row->from) &&
         (T_ONLY(row->kind) | T_ONLY(row->from)) != T_RESIDENT;
}

bool t_kind_row_next(t_kind_row *row) {
  if (row->queue)
    t_scope_end(row->scope);
  else
    row->queue = t_queue_new();
  row->scope = t_scope_begin();
  while (row->next < KIND_COUNT * KIND_COUNT) {
    row->kind = row->next / KIND_COUNT;
    row->from = row->next++ % KIND_COUNT;
    if (!applies(row))
      continue;
    if (row->from_kinds)
      t_row("%s to %s", t_kind_name(row->from), t_kind_name(row->kind));
    else
      t_row("%s", t_kind_name(row->kind));
    return true;
  }
  t_row("%s", "");
  if (shared->checks == 0)
    t_skip("the subject can do this with no kind of memory that it has");
  return false;
}
