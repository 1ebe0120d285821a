// Data in which every misplacement shows, and guard bytes made of it.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

static uint64_t pattern_word(unsigned seed, size_t index) {
  uint64_t word = (index + 1 + ((uint64_t)seed << 40)) * 0x9E3779B97F4A7C15U;
  word = (word ^ (word >> 32)) * 0xD6E8FEB86659FD93U;
  return word ^ (word >> 32);
}

void t_pattern(void *to, size_t bytes, unsigned seed, size_t first) {
  char *out = to;
  for (size_t at = first, end = first + bytes; at < end;) {
    uint64_t word = pattern_word(seed, at / sizeof word);
    size_t skipped = at % sizeof word, taken = sizeof word - skipped;
    if (taken == sizeof word && end - at >= taken) // A constant size: one store.
      memcpy(out + (at - first), &word, sizeof word);
    else
      memcpy(out + (at - first), (char *)&word + skipped, taken < end - at ? taken : end - at);
    at += taken;
  }
}

void pattern_repeat(void *to, size_t bytes, const void *pattern, size_t size) {
  memcpy(to, pattern, size < bytes ? size : bytes);
  for (size_t done = size; done < bytes; done *= 2)
    memcpy((char *)to + done, to, done < bytes - done ? done : bytes - done);
}

void t_write_pattern(t_mem mem, unsigned seed) {
  void *bytes = t_backend_calloc(1, mem.size);
  t_pattern(bytes, mem.size, seed, 0);
  t_write(mem, bytes);
  free(bytes);
}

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
