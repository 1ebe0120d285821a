// Passing on a backend's errors.
#ifndef SYCLIT_CORE_ERRORS_H
#define SYCLIT_CORE_ERRORS_H

#include <syclit/backend.h>
#include <syclit/common.h>

// Returns from the calling function unless `call` gives T_OK.
#define PROPAGATE(call)                                                                            \
  do {                                                                                             \
    t_error propagated = (call);                                                                   \
    if (propagated != T_OK)                                                                        \
      return propagated;                                                                           \
  } while (0)

// Calls an entry that a table may leave out.
#define CALL_ENTRY(table, entry, ...)                                                              \
  ((table)->entry ? (table)->entry(__VA_ARGS__) : T_LACKS("the backend has no " #entry))

#endif
