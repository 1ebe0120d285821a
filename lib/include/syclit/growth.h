// What is done over and over must not make the process grow. docs/guide/leaks.md has the method.
#ifndef SYCLIT_GROWTH_H
#define SYCLIT_GROWTH_H

#include <syclit/case.h>
#include <syclit/common.h>

T_BEGIN_C

// Repeats a statement or block, and checks that the driver's allocations and handles and the
// process's threads, descriptors, heap and address space stop growing:
//
//   REPEAT_WITHOUT_GROWTH (T_MANY_ROUNDS)
//     t_wait(t_memset(queue, data, 7, NOW));
//
// Each round is a scope, and must leave no work running and no object of its own. If nothing grows,
// the loop ends after 4 to 32 rounds, or as many more as noise asks for. What still grows in step
// with the rounds when they are used up is a leak, so `most_rounds` must be more than any cache
// would hold. `break` leaves with no check. It belongs on the case's main thread.
#define REPEAT_WITHOUT_GROWTH(most_rounds)                                                         \
  for (t_growth *t_this_growth = (t_at(__FILE__, __LINE__), t_growth_begin(most_rounds));          \
       t_at(__FILE__, __LINE__), t_growth_goes_on(t_this_growth);)

// The same as a row of its own.
#define REPEAT_ROW(name, most_rounds)                                                              \
  IN_ROW ("%s", name)                                                                              \
    REPEAT_WITHOUT_GROWTH (most_rounds)

// For a round of microseconds, one of about a millisecond, and one that builds a program. The least
// leak of heap that each finds is 24, 192 and 3072 bytes a round. With malloc's caches off, as
// docs/guide/leaks.md shows, it is 6, 16 and 256.
enum { T_MANY_ROUNDS = 8192, T_SOME_ROUNDS = 1024, T_FEW_ROUNDS = 64 };

// What the macro is made of.
typedef struct t_growth t_growth;
t_growth *t_growth_begin(size_t most_rounds);
bool t_growth_goes_on(t_growth *growth);

T_END_C

#endif
