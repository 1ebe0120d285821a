// Data in which every misplacement shows.
#include "harness/check/check.h"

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
