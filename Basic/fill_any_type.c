// REQUIRES: !direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// SYCL fills with any type, which the drivers beneath cannot do in one call.
// https://github.com/oneapi-src/unified-runtime/pull/1603
#include <syclit.h>
#include <syclit/model.h>

static void expect_odd_sizes(unsigned kinds) {
  FOR_EACH_KIND (row, kinds) {
    for (size_t size = 3; size <= 12; size *= 4) {
      t_mem block = t_model_new(row.kind, 400 * size);
      EXPECT_COMMAND(row.queue, FILL(t_slice(block, size, size), size));
      EXPECT_COMMAND(row.queue, FILL(t_slice(block, 5 * size, 391 * size), size));
    }
  }
}

CASE(usm, RULE(fill_any_type), "USM is filled with a type whose size is no power of two") {
  expect_odd_sizes(T_USM);
}

CASE(buffer, RULE(fill_any_type), "A buffer is filled with a type whose size is no power of two") {
  expect_odd_sizes(T_ONLY(T_BUFFER));
}

CASE(aligned_below_size, RULE(fill_any_type), "An array of bytes fills USM from any address") {
  FOR_EACH_KIND (row, T_USM)
    for (size_t size = 16; size <= 128; size *= 2)
      EXPECT_COMMAND(row.queue,
                     FILL(t_slice(t_model_new(row.kind, 1000), size / 4 + 1, 5 * size), size));
}
