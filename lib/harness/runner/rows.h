// The outcome of each row of the running case, in memory that outlasts a worker.
#ifndef SYCLIT_ROWS_H
#define SYCLIT_ROWS_H

#include "harness/runner/record.h"

#include <syclit/row.h>

// A row's number in the table. 0 stands for no row.
typedef uint32_t row_id;

void rows_share(void);
void rows_clear(void);
// The calling thread is about to run the case's body. A repeat runs rows that have been judged too.
void rows_begin_pass(bool repeat);
// The body has returned.
void rows_end_pass(void);
// A process that a case starts goes on in its caller's rows, and so does the caller afterwards,
// however many rows that process left open.
typedef struct rows_position {
  bool runs_body;
  uint32_t depth;
} rows_position;
rows_position rows_position_now(void);
void rows_go_on_from(rows_position position);

// A row whose work later rows need: it runs in every pass, unless it has ended one.
t_row_state rows_begin_preparation(const char *name);

// Marks a row as failed and gives its full name. 0 means the row that the case is in.
const char *rows_fail(row_id row);
// The row that any thread last began, for a failure that belongs to no thread.
row_id rows_latest(void);

// What starting again after a row costs, out of ROWS_ALLOWANCE for the case.
typedef enum row_cost {
  COST_OF_SKIP = 1, // The same process goes on.
  COST_OF_PROCESS = 16,
  COST_OF_DEADLINE = 128,
  ROWS_ALLOWANCE = 256
} row_cost;
// So that one bad row does not use up the allowance, it is given up after this many rows inside it.
enum { ROWS_IN_VAIN = 3 };
// The body was cut short. If that was inside a row, gives it the blame, with the reason for a skip
// if there is one, and says that the case should start again.
bool rows_abandon(row_cost cost);
// If rows skipped and none was judged, the last one's reason; else NULL.
const char *rows_skip_reason(void);

// Our own code supplied what the latest row judges. False if the case is in no row.
bool rows_note_reference(void);
// Whether that holds for each row that failed or, if nothing did, for each that passed.
bool rows_are_by_reference(void);

void rows_report(record *out);

#endif
