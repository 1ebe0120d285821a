// Checks on the contents of memory.
#include "harness/api/journal.h"
#include "harness/check/check.h"

#include <stdlib.h>
#include <string.h>

// Each type that an array may hold.
#define ELEMENT_TYPES(X)                                                                           \
  X(int8_t)                                                                                        \
  X(uint8_t) X(int16_t) X(uint16_t) X(int32_t) X(uint32_t) X(int64_t) X(uint64_t) X(float) X(double)

static bool same_type(t_type a, t_type b) {
  return a.size == b.size && a.floating == b.floating && a.is_signed == b.is_signed;
}

static t_number element(const void *array, size_t index, t_type type) {
#define READ(name)                                                                                 \
  if (same_type(type, T_TYPE(name))) {                                                             \
    name value;                                                                                    \
    memcpy(&value, (const char *)array + index * sizeof value, sizeof value);                      \
    return T_NUMBER(value);                                                                        \
  }
  ELEMENT_TYPES(READ)
#undef READ
  t_cannot_test("arrays of this type cannot be checked");
}

static void *store(void *to, t_type type, t_number number) {
#define WRITE(name)                                                                                \
  if (same_type(type, T_TYPE(name)))                                                               \
    return memcpy(to, &(name){(name)number.value}, sizeof(name));
  ELEMENT_TYPES(WRITE)
#undef WRITE
  t_cannot_test("arrays of this type cannot be checked");
}

static bool report_differences(const char *text, t_mem mem, const char *actual,
                               const char *expected, t_type type) {
  size_t count = mem.size / type.size, wrong = 0, first = 0, last = 0;
  for (size_t i = 0; i < count; ++i) {
    // Equal bits are equal, NaN too; so are 0 and -0.
    if (memcmp(actual + i * type.size, expected + i * type.size, type.size) == 0 ||
        (type.floating && element(actual, i, type).value == element(expected, i, type).value))
      continue;
    first = wrong++ ? first : i;
    last = i;
  }
  if (wrong)
    journal_wrong_element(mem, actual, expected, first, type);
  return t_check(wrong == 0, "%s[%zu]: expected %s, actual %s (%zu of %zu differ, the last at %zu)",
                 text, first, number_format(element(expected, first, type)).text,
                 number_format(element(actual, first, type)).text, wrong, count, last);
}

bool t_check_array(const char *text, t_mem mem, t_type type, const void *expected) {
  if (mem.size % type.size != 0)
    t_cannot_test("%s has %zu bytes, which is no whole number of elements", text, mem.size);
  if (mem.size == 0)
    return true; // Nothing was checked, so nothing is counted.
  char *actual = t_backend_calloc(1, mem.size);
  // A read that does nothing must not look like the right answer.
  for (size_t i = 0; i < mem.size; i += 61)
    actual[i] = (char)~((const char *)expected)[i];
  t_read(mem, actual);
  bool holds = memcmp(actual, expected, mem.size) == 0
                   ? CHECK_HOLDS()
                   : report_differences(text, mem, actual, expected, type);
  free(actual);
  return holds;
}

bool t_check_each(const char *text, t_mem mem, t_type type, t_number expected) {
  char *array = t_backend_calloc(1, mem.size);
  pattern_repeat(array, mem.size, store(&(uint64_t){0}, type, expected), type.size);
  bool holds = t_check_array(text, mem, type, array);
  free(array);
  return holds;
}

bool t_check_pattern(const char *text, t_mem mem, unsigned seed, size_t first) {
  void *expected = t_backend_calloc(1, mem.size);
  t_pattern(expected, mem.size, seed, first);
  bool holds = t_check_array(text, mem, T_TYPE(uint8_t), expected);
  free(expected);
  return holds;
}
