// Launching reductions. lib/device/reduction_syntax.h says how to write one.
#ifndef SYCLIT_REDUCTION_H
#define SYCLIT_REDUCTION_H

#include <syclit/types.h>

// The argument of t_launch for a reduction variable. `variable` covers exactly its bytes.
#define INTO_WITH(variable, option_set)                                                            \
  ((t_arg){.kind = T_ARG_REDUCTION, .mem = (variable), .options = (option_set)})
#define INTO(variable) INTO_WITH(variable, 0)
#define INTO_FRESH(variable) INTO_WITH(variable, T_INITIALIZE_TO_IDENTITY)

#endif
