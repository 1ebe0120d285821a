// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// usm_allocator, a buffer's own allocator, and a buffer's properties.
#include "allocators.h"

CASE(usm_host, RULE(sycl_usm_allocator),
     "usm_allocator gives aligned host USM of its context, and refuses too much",
     NEEDS(T_USM_HOST)) {
  EXPECT_FACTS(facts_for_host(), note_usm_allocator, t_queue_new(), T_HOST);
}

CASE(usm_shared, RULE(sycl_usm_allocator),
     "usm_allocator gives aligned shared USM of its context, and refuses too much",
     NEEDS(T_USM_SHARED)) {
  EXPECT_FACTS(facts_for_host(), note_usm_allocator, t_queue_new(), T_SHARED);
}

static const char *const origins[] = {"range", "pointer", "const pointer", "iterators"};
enum { COUNT = 1000 };

CASE(of_buffer, RULE(sycl_buffer_allocator),
     "A buffer works with the application's allocator, and gives back what it took") {
  for (origin from = OF_RANGE; from <= OF_ITERATORS; ++from) {
    ROW("%s", origins[from]);
    int *values = T_SCRATCH(int, COUNT), *copied = T_SCRATCH(int, COUNT);
    for (int i = 0; i < COUNT; ++i)
      values[i] = 3 * i;
    ledger log = {0};
    CALL(use_allocator, t_queue_new(), &log, from, values, copied, COUNT);
    for (int i = 0; i < COUNT; ++i)
      ASSERT(EXPECT_EQ(copied[i], 3 * i + 1) &&
             EXPECT_EQ(values[i], from == OF_POINTER ? 7 : 3 * i));
    EXPECT_EQ(log.live, 0);
    EXPECT_EQ(log.mismatches, 0);
  }
}

// A runtime that needs no host memory need not notice.
CASE(refusal, RULE(sycl_buffer_allocator),
     "An allocator that gives no memory causes an error, or is not used") {
  for (origin from = OF_RANGE; from <= OF_ITERATORS; ++from) {
    ROW("%s", origins[from]);
    int *values = T_SCRATCH(int, COUNT), *copied = T_SCRATCH(int, COUNT);
    ledger log = {.refuses = true};
    t_error error = TRY(CALL(use_allocator, t_queue_new(), &log, from, values, copied, COUNT));
    EXPECT(error != T_OK || (copied[COUNT - 1] == 1 && values[0] == (from == OF_POINTER ? 7 : 0)));
  }
}

CASE(properties, RULE(sycl_buffer_properties),
     "A buffer and its views keep the properties that it was given") {
  EXPECT_FACTS(facts_for_host(), note_properties, t_queue_new());
}

CASE(use_mutex, RULE(sycl_use_mutex), "A buffer's mutex is locked while a command uses its data") {
  int value = 1;
  bool was_locked = CALL(mutex_is_locked_in_use, t_queue_new(), &value);
  EXPECT(was_locked);
  EXPECT_EQ(value, 2);
}
