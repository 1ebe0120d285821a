// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The members of vec, marray, id and range, and the built-ins that do not work element by element.
#include "members.h"

CASE(vectors_on_host, RULE(sycl_vector_members),
     "vec, swizzles and marray keep their elements in place on the host") {
  EXPECT_FACTS(facts_for_host(), note_members, NULL, VECTORS);
}

CASE(vectors_in_kernel, RULE(sycl_vector_members),
     "vec, swizzles and marray keep their elements in place in a kernel") {
  EXPECT_FACTS(facts_for_kernel(), note_members, t_queue_new(), VECTORS);
}

CASE(geometry_on_host, RULE(sycl_vector_builtins),
     "Built-ins that mix elements, or scalars with them, work on the host") {
  EXPECT_FACTS(facts_for_host(), note_members, NULL, GEOMETRY);
}

CASE(geometry_in_kernel, RULE(sycl_vector_builtins),
     "Built-ins that mix elements, or scalars with them, work in a kernel") {
  EXPECT_FACTS(facts_for_kernel(), note_members, t_queue_new(), GEOMETRY);
}

CASE(indices_on_host, RULE(sycl_index_operators),
     "id and range compute element by element on the host") {
  EXPECT_FACTS(facts_for_host(), note_members, NULL, INDICES);
}

CASE(indices_in_kernel, RULE(sycl_index_operators),
     "id and range compute element by element in a kernel") {
  EXPECT_FACTS(facts_for_kernel(), note_members, t_queue_new(), INDICES);
}
