// Faults in lib/backends/reference, which asks for each by name with hooks_fault.
#include "hooks/fault.h"

#define FAULT(name, category, sentence) HOOKS_FAULT_ROW("reference", name, category, sentence, NULL)

// clang-format off
FAULT(pool_shares_busy_block, pool, "The pool lends scratch that a reduction in flight still uses")
FAULT(pool_lends_small_block, pool, "The pool lends a block of scratch that is too small")
FAULT(pool_never_reuses, pool, "The pool allocates for each reduction")
FAULT(pool_grows_without_bound, pool, "The pool keeps all its idle scratch")
FAULT(pool_hoards_when_memory_is_short, pool, "The pool keeps idle scratch when an allocation fails")
FAULT(pool_outlives_context, leak, "The pool's scratch is not freed with its context")
FAULT(reduction_keeps_old_value, reduction, "A reduction ignores initialize_to_identity")
FAULT(reduction_drops_last_group, reduction, "A reduction of over 64 groups loses the last")
FAULT(reduction_ignores_waits, dependency, "A reduction of several groups ignores its wait list")
FAULT(reduction_merges_early, dependency, "A reduction's merge does not wait for its first pass")
FAULT(empty_reduction_ignores_waits, ordering, "An empty reduction ignores its wait list")
// clang-format on
