#include <syclit/companion.h>

#include "../../Interop/builtins/number_types.h"

// Evaluates row `which` of the math, common and relational tables in turn, or for an integer type
// of the integer table. `data` is as an evaluator's in operation.h. A null queue means the host.
void evaluate(t_queue queue, number_type type, int which, void *data, size_t section, size_t items);

// Whether the device may take the floating type's subnormal numbers for zero.
bool flushes_subnormals(number_type type);
