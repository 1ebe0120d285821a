// The hooks' counts, as a case reads them.
#include "harness/check/counts.h"
#include "core/clock.h"
#include "harness/api/clock.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"

int64_t counts_live(t_counts counts) { return (int64_t)(counts.allocations - counts.frees); }

t_counts t_count_since(t_counts begin) {
  t_counts now = hooks_read();
#define SUBTRACT(name) now.name -= begin.name;
  HOOKS_COUNTS(SUBTRACT)
#undef SUBTRACT
  return now;
}

static bool all_freed(void *begin) { return counts_live(t_count_since(*(t_counts *)begin)) <= 0; }

bool counts_settle(t_counts begin, uint64_t patience_ns) {
  return poll_until(all_freed, &begin, patience_ns);
}

t_counts t_count_settled(t_counts begin) {
  counts_settle(begin, 2 * SECOND);
  return t_count_since(begin);
}

const char *counts_obstacle(t_api api) {
  if (api != T_OPENCL || hooks_opencl_layer_is_loaded())
    return NULL;
  return "the OpenCL ICD loader did not load our layer; put one that supports OPENCL_LAYERS, such "
         "as ocl-icd 2.3, first on LD_LIBRARY_PATH";
}

// The block is larger than those a runtime's own pool serves, and a buffer is used, since a runtime
// may allocate it only then.
static void prove_hooks_see(t_memory_kind kind) {
  enum { BYTES = (8 << 20) + 4096 };
  t_counts before = hooks_read();
  t_mem block = t_alloc(kind, BYTES);
  t_write(t_slice(block, 0, 1), "");
  bool seen = t_count_since(before).allocations > 0;
  t_release(block);
  const char *obstacle = counts_obstacle(subject.info.api);
  if (!seen && !try_has_failed())
    t_cannot_test("the hooks did not see %s memory being allocated, so they can count nothing and "
                  "audit no leak%s%s",
                  t_kind_name(kind), obstacle ? ": " : "", obstacle ? obstacle : "");
  counts_settle(before, 100 * MILLISECOND);
}

void counts_require_sight(void) {
  if (subject.info.api == T_OTHER_API || hooks_have_seen_a_call())
    return;
  t_scope scope = t_scope_begin(); // Opening the device may need no call that we hook.
  prove_hooks_see(T_BUFFER);
  t_scope_end(scope);
}

t_counts t_count_begin(void) {
  if (subject.info.api == T_OTHER_API)
    t_skip("the hooks count at a driver's API, and no driver lies beneath this device");
  prove_hooks_see(T_BUFFER);
  if (t_has(T_USM_DEVICE))
    prove_hooks_see(T_DEVICE);
  return hooks_read();
}
