// Facts: small C++ expressions with the value that each must have, for the members of SYCL's own
// classes. A companion notes them, on the host or in a kernel, and the case judges each as a row.
#ifndef SYCL_FACTS_H
#define SYCL_FACTS_H

#include <syclit/companion.h>

typedef struct facts {
  int count;
  struct {
    char text[120];
    long long actual, expected;
  } all[128];
} facts;

#ifdef __cplusplus
[[gnu::noinline]] inline void note(facts *to, const char *text, long long actual,
                                   long long expected) {
  if (to->count++ >= int(T_COUNT(to->all)))
    return;
  auto &fact = to->all[to->count - 1];
  size_t length = 0;
  for (; text[length] && length + 1 < sizeof fact.text; ++length)
    fact.text[length] = text[length];
  fact.text[length] = 0;
  fact.actual = actual;
  fact.expected = expected;
}
// These need a `facts *found` in scope. No two of one list may have the same text.
#define FACT(expected, ...) note(found, #__VA_ARGS__, (long long)(__VA_ARGS__), expected)
#define HOLDS(...) note(found, #__VA_ARGS__, bool(__VA_ARGS__), true)
#define THROWS(code, ...)                                                                          \
  note(found, #__VA_ARGS__ " throws " #code, throws(sycl::errc::code, [&] { __VA_ARGS__; }), true)

template <class Work> bool throws(sycl::errc code, Work work) {
  try {
    work();
  } catch (const sycl::exception &error) {
    return error.code() == code;
  }
  return false;
}

// The first elements as decimal digits: digits<3>(range(4, 5, 6)) is 456.
template <int count, class Elements> long long digits(const Elements &elements) {
  long long number = 0;
  for (int i = 0; i < count; ++i)
    number = 10 * number + (long long)elements[i];
  return number;
}
#else
static inline facts *facts_for_host(void) { return T_SCRATCH(facts, 1); }

static inline facts *facts_for_kernel(void) {
  t_require(T_USM_SHARED);
  facts *found = t_pointer(t_array(T_SHARED, facts, 1));
  found->count = 0;
  return found;
}

static inline void expect_facts(const facts *found) {
  ASSERT(found->count > 0 && found->count <= (int)T_COUNT(found->all));
  for (int i = 0; i < found->count; ++i) {
    t_row("%s", found->all[i].text);
    t_check(found->all[i].actual == found->all[i].expected, "expected %lld, actual %lld",
            found->all[i].expected, found->all[i].actual);
  }
}

// EXPECT_FACTS(facts_for_host(), call, arguments...) gives the call the list, and its arguments.
#define EXPECT_FACTS(list, call, ...)                                                              \
  do {                                                                                             \
    facts *found = (list);                                                                         \
    CALL(call, found, __VA_ARGS__);                                                                \
    expect_facts(found);                                                                           \
  } while (0)
#endif

#endif
