// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The members, iterators and conversions of each kind of accessor, and multi_ptr.
#include "members.h"

CASE(on_host, RULE(sycl_accessor_members),
     "A host accessor is a container over its range, of any dimensions") {
  EXPECT_FACTS(facts_for_host(), note_host_accessors, NULL);
}

CASE(in_kernel, RULE(sycl_accessor_members),
     "An accessor is a container over its range, and its multi_ptr is a pointer to the buffer") {
  EXPECT_FACTS(facts_for_kernel(), note_kernel_accessors, t_queue_new());
}

CASE(local, RULE(sycl_local_accessor_members),
     "Local accessors of any size and dimensions are aligned containers that do not overlap") {
  EXPECT_FACTS(facts_for_kernel(), note_local_accessors, t_queue_new());
}
