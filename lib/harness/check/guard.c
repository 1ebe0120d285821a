// Guard bytes on each side of memory, which are checked when its scope ends.
#include "harness/api/objects.h"
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

enum { GUARD_SEED = 0x6a7d };

struct guard {
  struct t_object object;
  t_mem before, after;
  place made;
};

static void check_guard(struct t_object *object) {
  const struct guard *guard = (struct guard *)object;
  if (guard->before.object && guard->before.object->released)
    return;
  uint_fast64_t checks = shared->checks; // Untouched guards alone do not make a case a pass.
  place here = verdict_swap_place(&guard->made);
  t_check_pattern("the guard before this memory", guard->before, GUARD_SEED, 0);
  t_check_pattern("the guard after this memory", guard->after, GUARD_SEED, 0);
  verdict_swap_place(&here);
  shared->checks = checks;
}

t_mem t_guarded(t_memory_kind kind, size_t bytes) {
  static const struct object_class class = {CHECK_GUARDS, check_guard, NULL};
  t_mem whole = t_alloc(kind, bytes + 2 * T_GUARD_BYTES);
  if (whole.size == 0)
    return whole;
  struct guard *guard = object_keep(object_new(sizeof *guard, &class, NULL));
  guard->before = t_slice(whole, 0, T_GUARD_BYTES);
  guard->after = t_slice(whole, T_GUARD_BYTES + bytes, T_GUARD_BYTES);
  guard->made = verdict_swap_place(NULL);
  t_write_pattern(guard->before, GUARD_SEED);
  t_write_pattern(guard->after, GUARD_SEED);
  guard->object.released = try_has_failed();
  return t_slice(whole, T_GUARD_BYTES, bytes);
}
