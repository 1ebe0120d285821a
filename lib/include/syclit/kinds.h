// Sweeps over the kinds of memory.
#ifndef SYCLIT_KINDS_H
#define SYCLIT_KINDS_H

#include <syclit/case.h>
#include <syclit/check.h>
#include <syclit/queue.h>

T_BEGIN_C

#define T_ONLY(kind) (1U << (kind))
#define T_VISIBLE_USM (T_ONLY(T_HOST) | T_ONLY(T_SHARED))
#define T_USM (T_ONLY(T_DEVICE) | T_VISIBLE_USM)
#define T_POINTERS (T_ONLY(T_PLAIN) | T_USM)
#define T_ALLOCATED (T_ONLY(T_BUFFER) | T_USM)
#define T_ANY_KIND (T_ONLY(T_PLAIN) | T_ALLOCATED)
// The kinds that the host reaches only through commands.
#define T_RESIDENT (T_ONLY(T_BUFFER) | T_ONLY(T_DEVICE))

typedef struct t_kind_row {
  unsigned kinds, from_kinds; // The sets to visit.
  t_memory_kind kind, from;   // In a pair, `kind` is the destination's.
  t_queue queue;              // From t_queue_new.
  unsigned next;
  t_scope scope;
  t_row_state state;
} t_kind_row;
bool t_kind_row_next(t_kind_row *row);
void t_kind_row_leave(t_kind_row *row);

// Each is a ROW with its own scope. Kinds that the device lacks are recorded as not run. There is
// no row for a buffer paired with device USM, which neither SYCL nor OpenCL can copy between. If
// the case has checked nothing when the sweep ends, it skips.
#define FOR_EACH_PAIR(row, to_set, from_set)                                                       \
  for (__attribute__((cleanup(t_kind_row_leave)))                                                  \
       t_kind_row row = {.kinds = (to_set), .from_kinds = (from_set)};                             \
       T_HERE, t_kind_row_next(&row);)
#define FOR_EACH_KIND(row, set) FOR_EACH_PAIR (row, set, 0)

T_END_C

#endif
