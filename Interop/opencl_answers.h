// Rows for tables of queries. Each asks in every way that the calling convention allows, and then
// judges the value.
#ifndef SYCLIT_INTEROP_OPENCL_ANSWERS_H
#define SYCLIT_INTEROP_OPENCL_ANSWERS_H

#include "opencl_table.h"

// An object in some state, and the call that asks about it.
typedef struct about {
  const char *state;
  query kind;
  void *object;
  // For calls that `query` does not list, or that take more arguments.
  cl_int (*call)(const struct about *, cl_uint name, size_t room, void *value, size_t *size);
  const void *input;
  size_t input_size;
} about;

static inline cl_int put(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return it->call ? it->call(it, name, room, value, size)
                  : ask(it->kind, it->object, name, room, value, size);
}

typedef enum answer_form {
  FIXED,   // Exactly `unit` bytes.
  VARYING, // The same, and may change between two calls.
  ARRAY,   // Any number of elements of `unit` bytes.
  STRING,
} answer_form;

typedef struct reply {
  void *value; // Followed by zeros. Null if the query failed.
  size_t size;
} reply;

enum { SLACK = 64 };

static inline void expect_short_room_refused(const about *it, cl_uint name, size_t room) {
  char *value = t_scratch(room + SLACK);
  t_pattern(value, room + SLACK, 1, 0);
  t_check_opencl(room ? "with a byte too little room" : "with no room",
                 put(it, name, room, value, NULL), CL_INVALID_VALUE);
  t_check_pattern("past the room", t_plain(value + room, SLACK), 1, room);
}

static inline reply checked_answer(const about *it, cl_uint name, answer_form form, size_t unit) {
  size_t size = SIZE_MAX, again = SIZE_MAX;
  if (!t_check_opencl("asking for the size", put(it, name, 0, NULL, &size), CL_SUCCESS))
    return (reply){0};
  bool fits = form == STRING ? size > 0 : form == ARRAY ? size % unit == 0 : size == unit;
  if (!t_check(fits && size < 1 << 26, "the size is %zd, for a type of %zu", (ssize_t)size, unit))
    return (reply){0};
  t_check_opencl("with both pointers null", put(it, name, 0, NULL, NULL), CL_SUCCESS);
  t_check_opencl("with room and no buffer", put(it, name, 1, NULL, &again), CL_SUCCESS);
  t_check(again == size, "with room and no buffer, the size is %zd", (ssize_t)again);
  if (size > 1)
    expect_short_room_refused(it, name, size - 1);
  if (size > 0)
    expect_short_room_refused(it, name, 0);

  char *exact = t_scratch(size + SLACK), *roomy = t_scratch(size + 2 * SLACK);
  t_pattern(exact, size + SLACK, 1, 0);
  if (!t_check_opencl("with exact room", put(it, name, size, exact, NULL), CL_SUCCESS))
    return (reply){0};
  t_check_pattern("past the answer", t_plain(exact + size, SLACK), 1, size);
  again = SIZE_MAX;
  t_check_opencl("with spare room", put(it, name, size + SLACK, roomy, &again), CL_SUCCESS);
  t_check(again == size, "with spare room, the size is %zd, not %zu", (ssize_t)again, size);
  memset(exact + size, 0, SLACK);
  // The two buffers started with other bytes. A name in a cl_name_version need not fill its field.
  if (form == STRING)
    t_check(strlen(exact) == size - 1, "a string of %zu letters has the size %zu", strlen(exact),
            size);
  if (form != VARYING && unit != sizeof(cl_name_version))
    t_check(memcmp(exact, roomy, size) == 0, "the answer depends on the buffer");
  return (reply){exact, size};
}

static inline uint64_t number_in(reply told) {
  return told.size == sizeof(cl_uint) ? *(cl_uint *)told.value : *(uint64_t *)told.value;
}

static inline void expect_between(const about *it, cl_uint name, size_t size, uint64_t least,
                                  uint64_t most) {
  reply told = checked_answer(it, name, least == most ? FIXED : VARYING, size);
  if (!told.value)
    return;
  unsigned long long value = number_in(told);
  if (least == most && (least | value) > UINT32_MAX) // An address would differ from run to run.
    t_check(value == least, "the answer is another handle or number than expected");
  else if (least == most)
    t_check(value == least, "expected %llu, actual %llu", (unsigned long long)least, value);
  else
    t_check(value >= least && value <= most, "%llu is out of range", value);
}

static inline void expect_elements(const about *it, cl_uint name, size_t unit, const void *expected,
                                   size_t size) {
  reply told = checked_answer(it, name, ARRAY, unit);
  if (told.value && t_check(told.size == size, "expected %zu elements, actual %zu", size / unit,
                            told.size / unit))
    t_check(!size || memcmp(told.value, expected, size) == 0, "the elements are other ones");
}

static inline void expect_string(const about *it, cl_uint name, const char *expected) {
  reply told = checked_answer(it, name, STRING, 1);
  if (told.value && expected)
    check_text("the answer", told.value, expected);
}

static inline void expect_no_answer(const about *it, cl_uint name, cl_int code) {
  char value[SLACK];
  size_t size = 0;
  t_check_opencl("the query", put(it, name, sizeof value, value, &size), code);
}

// A row is named "QUERY of STATE". `it` is an `about`.
#define ANSWER_ROW(it, text)                                                                       \
  IN_ROW ("%s of %s", text, (it).state)                                                            \
  T_HERE,
#define IS(it, name, type, value)                                                                  \
  ANSWER_ROW(it, #name)                                                                            \
  expect_between(&(it), name, sizeof(type), AS_NUMBER(type, value), AS_NUMBER(type, value))
#define AS_NUMBER(type, value)                                                                     \
  (sizeof(type) == sizeof(cl_uint) ? (cl_uint)(uintptr_t)(value) : (uint64_t)(uintptr_t)(value))
#define IS_BETWEEN(it, name, type, least, most)                                                    \
  ANSWER_ROW(it, #name) expect_between(&(it), name, sizeof(type), least, most)
#define IS_AT_LEAST(it, name, type, least)                                                         \
  ANSWER_ROW(it, #name) expect_between(&(it), name, sizeof(type), least, UINT64_MAX)
#define IS_ARRAY(it, name, type, elements, count)                                                  \
  ANSWER_ROW(it, #name) expect_elements(&(it), name, sizeof(type), elements, (count) * sizeof(type))
// A null text stands for any.
#define IS_TEXT(it, name, text) ANSWER_ROW(it, #name) expect_string(&(it), name, text)
#define IS_REFUSED(it, name, code) ANSWER_ROW(it, #name) expect_no_answer(&(it), name, code)

#endif
