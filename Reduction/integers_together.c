// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every operator on one integer type, as seven reductions of one kernel.
#include "integers.h"

static const integer_kernel kernels[] = {
    {"reduce_types.every_uint8", {1, false, false}, false, PLUS, BIT_XOR},
    {"reduce_types.every_int16", {2, false, true}, true, PLUS, BIT_XOR},
    {"reduce_types.every_int64", {8, false, true}, false, PLUS, BIT_XOR},
};

CASE(narrow_types, RULE(reduction_value),
     "Each operator is right on 8 and 16 bits, and leaves the neighbouring bytes alone") {
  for (size_t i = 0; i < 2; ++i) {
    run_integers(&kernels[i], 3, 0);
    run_integers(&kernels[i], ITEMS, 0);
  }
}

CASE(wide_types, RULE(reduction_value), "Each operator keeps all 64 bits, and the sign") {
  run_integers(&kernels[2], ITEMS, 0);
}

// https://github.com/intel/llvm/issues/10270
CASE(identities, RULE(reduction_identity),
     "With nothing to combine, each variable is initialised to its type's own identity") {
  for (size_t i = 0; i < T_COUNT(kernels); ++i)
    run_integers(&kernels[i], 0, T_INITIALIZE_TO_IDENTITY);
}
