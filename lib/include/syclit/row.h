// The rows of a sweep. Each has its own outcome in the case's result, so give it a name that is the
// same in every run: no address, time or count that varies.
#ifndef SYCLIT_ROW_H
#define SYCLIT_ROW_H

#include <syclit/common.h>

#ifdef __cplusplus
extern "C" {
#endif

// Makes the rest of a loop's body a row:
//
//   for (size_t size = 1; size <= 64; size *= 2) {
//     ROW("%zu bytes", size);
//     ...
//   }
//
// A crash, hang, refused call, failed ASSERT or t_skip inside it ends that row only. The case then
// starts again, and ROW does `continue` for each row that has been judged. So neither a later row
// nor the code after the loop may need what a row did; if they do, label the steps with t_row.
// A row that makes no check is recorded as not run. Rows may nest. On any thread but the case's
// main one, a row is only a label.
#define ROW(...) ROW_OR(continue, __VA_ARGS__)
// The same for a block that is left in another way: ROW_OR(return, "%s", name);
#define ROW_OR(leave, ...)                                                                         \
  T_ROW_STATE(T_ROW_NAME(__LINE__)) = t_row_begin(__VA_ARGS__);                                    \
  if (!T_ROW_NAME(__LINE__).runs)                                                                  \
  leave
// The same for one statement or block: IN_ROW ("a null pattern") EXPECT_CL(...);
#define IN_ROW(...)                                                                                \
  for (T_ROW_STATE(t_this_row) = t_row_begin(__VA_ARGS__); t_this_row.runs; t_this_row.runs = false)

// Labels what this thread does from now on, up to the next label or the end of the enclosing ROW.
// An empty label ends the last one. It is recorded like a row, but never passed over.
void t_row(const char *format, ...) T_PRINTF(1);

// Gives the reason for leaving out the rest of the current row or label. It does not leave it:
// `continue` after it. SUPPORTED gives a reason by itself.
void t_row_left_out(const char *format, ...) T_PRINTF(1);

// What the macros are made of.
typedef struct t_row_state {
  bool runs, is_open, was_cut_short;
} t_row_state;
t_row_state t_row_begin(const char *format, ...) T_PRINTF(1);
void t_row_end(t_row_state *row);
#define T_ROW_STATE(name) __attribute__((cleanup(t_row_end))) t_row_state name
#define T_ROW_NAME(line) T_ROW_PASTE(line)
#define T_ROW_PASTE(line) t_row_at_##line

#ifdef __cplusplus
}
#endif

#endif
