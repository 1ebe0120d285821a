// How the harness reports what the subject refused, and its own errors.
#ifndef SYCLIT_HARNESS_CHECK_CHECK_H
#define SYCLIT_HARNESS_CHECK_CHECK_H

#include "core/errors.h"
#include "harness/api/subject.h"

// True for T_OK. Otherwise ends the case or, inside TRY, notes the error and gives false.
bool succeeded(const char *what, t_error error);
#define SUBJECT(entry, ...) succeeded(#entry, CALL_ENTRY(subject.backend, entry, __VA_ARGS__))
bool try_is_open(void);
bool try_has_failed(void);
void try_abandon(void);
#define CHECK_HOLDS() t_check(true, "%s", "")
typedef struct number_text {
  char text[48];
} number_text;
number_text number_format(t_number number);

// pattern.c: fills `bytes` with copies of a pattern of `size` bytes.
void pattern_repeat(void *to, size_t bytes, const void *pattern, size_t size);

#endif
