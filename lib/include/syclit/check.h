// Checks. A failed EXPECT goes on and returns false; ASSERT ends the case. A t_ call that the
// subject refuses ends the case too, unless it stands in TRY.
#ifndef SYCLIT_CHECK_H
#define SYCLIT_CHECK_H

#include <syclit/common.h>

T_BEGIN_C

void t_at(const char *file, int line);
#define T_HERE t_at(__FILE__, __LINE__)
// A check's failure is reported at its own line, wherever a helper among its arguments has been.
void t_check_begin(const char *file, int line);
bool t_check_end(bool held);
#define T_CHECK(check) (t_check_begin(__FILE__, __LINE__), t_check_end(check))

// A number of any type.
typedef struct t_number {
  long double value;
  bool floating;
} t_number;
#define T_IS_FLOATING(x) _Generic((x), float : true, double : true, default : false)
#define T_NUMBER(x) ((t_number){(long double)(x), T_IS_FLOATING(x)})

// How to read an element of an array.
typedef struct t_type {
  size_t size;
  bool floating, is_signed;
} t_type;
#define T_TYPE(type) ((t_type){sizeof(type), T_IS_FLOATING((type)0), (type)-1 < (type)1})

typedef enum t_relation { T_EQ, T_NE, T_LT, T_LE, T_GT, T_GE } t_relation;

// Counts one check and, unless `holds`, fails the case with this message.
bool t_check(bool holds, const char *format, ...) T_PRINTF(2);
bool t_check_relation(const char *text, t_number actual, t_relation relation, t_number expected);
bool t_check_near(const char *text, double actual, double expected, double tolerance);
bool t_check_error(const char *text, t_error actual, t_error expected);
bool t_check_each(const char *text, t_mem mem, t_type type, t_number expected);
bool t_check_array(const char *text, t_mem mem, t_type type, const void *expected);
bool t_check_pattern(const char *text, t_mem mem, unsigned seed, size_t first);
void t_assert_begin(void);
T_NORETURN void t_assert_fail(const char *text);
// Ends the case with the verdict that it has so far, and no cleanup.
T_NORETURN void t_stop(void);

#define EXPECT(condition) T_CHECK(t_check((condition), "expected %s", #condition))
#define EXPECT_THAT(condition, ...) T_CHECK(t_check((condition), __VA_ARGS__))
#define T_RELATE(text, a, relation, b)                                                             \
  T_CHECK(t_check_relation(text, T_NUMBER(a), relation, T_NUMBER(b)))
#define EXPECT_EQ(actual, expected) T_RELATE(#actual, actual, T_EQ, expected)
#define EXPECT_NE(actual, other) T_RELATE(#actual, actual, T_NE, other)
#define EXPECT_LT(actual, bound) T_RELATE(#actual, actual, T_LT, bound)
#define EXPECT_LE(actual, bound) T_RELATE(#actual, actual, T_LE, bound)
#define EXPECT_GT(actual, bound) T_RELATE(#actual, actual, T_GT, bound)
#define EXPECT_GE(actual, bound) T_RELATE(#actual, actual, T_GE, bound)
// The tolerance is absolute. A NaN is near nothing.
#define EXPECT_NEAR(actual, expected, tolerance)                                                   \
  T_CHECK(t_check_near(#actual, actual, expected, tolerance))

// These read the memory with t_read, so wait for whatever writes it first.
#define EXPECT_EACH(mem, type, expected)                                                           \
  T_CHECK(t_check_each(#mem, mem, T_TYPE(type), T_NUMBER((type)(expected))))
#define EXPECT_ARRAY(mem, type, expected) T_CHECK(t_check_array(#mem, mem, T_TYPE(type), expected))
// The memory holds the bytes of pattern `seed` from byte `first` on: see t_write_pattern.
#define EXPECT_PATTERN(mem, seed, first) T_CHECK(t_check_pattern(#mem, mem, seed, first))

// ASSERT(EXPECT_EQ(a, b)) ends the case if the check fails; ASSERT(pointer != NULL) works too.
#define ASSERT(condition)                                                                          \
  (T_HERE, t_assert_begin(),                                                                       \
   (condition) ? (void)t_check(true, "%s", "") : t_assert_fail(#condition))

// TRY(calls) gives the first error among the t_ calls inside, which then return null handles. A
// launch of a kernel that is missing or does not load ends the case even so: ask t_kernel_load.
void t_try_begin(void);
t_error t_try_end(void);
bool t_supported(t_error error);
#define TRY(...) (t_try_begin(), (void)(__VA_ARGS__), t_try_end())
// For sweeps: false where the subject has no such operation. Any other error ends the case.
#define SUPPORTED(...) t_supported(TRY(__VA_ARGS__))
// Both skip the case where the subject has no such operation.
#define EXPECT_ERROR(error, ...) T_CHECK(t_check_error(#__VA_ARGS__, TRY(__VA_ARGS__), error))
#define EXPECT_REFUSED(...) T_CHECK(t_check_error(#__VA_ARGS__, TRY(__VA_ARGS__), T_ANY_ERROR))

T_END_C

#endif
