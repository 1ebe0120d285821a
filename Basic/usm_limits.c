// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Allocations of nothing, and of more than there is.
#include <syclit.h>
#include <syclit/model.h>

static void expect_still_allocates(t_memory_kind kind) { EXPECT_MODEL(t_model_new(kind, 100)); }

static void expect_too_large(t_memory_kind kind, size_t size) {
  ROW_OR(return, "%s, %#zx bytes", t_kind_name(kind), size);
  t_error error = TRY(t_alloc(kind, size));
  if (error == T_UNSUPPORTED)
    return;
  EXPECT_THAT(t_is_sycl() ? error == T_ERR_MEMORY : error != T_OK, "expected no memory, actual %s",
              t_error_name(error));
  expect_still_allocates(kind);
}

CASE(size_zero, RULE(usm_size_zero),
     "Asking for no bytes gives no memory, or a pointer that can be freed") {
  FOR_EACH_KIND (row, T_USM) {
    t_mem neighbour = t_model_new(row.kind, 100), empty;
    t_error error = TRY(empty = t_alloc(row.kind, 0));
    if (error == T_OK)
      t_release(empty);
    else if (t_is_sycl())
      EXPECT_THAT(error == T_ERR_MEMORY, "expected no exception, actual %s", t_error_text());
    expect_still_allocates(row.kind);
    EXPECT_MODEL(neighbour);
  }
}

CASE(too_large, RULE(usm_exhaustion),
     "A size beyond any address space is refused, whatever its low bits") {
  FOR_EACH_KIND (row, T_USM) {
    expect_too_large(row.kind, ((size_t)1 << 60) + 4096);
    expect_too_large(row.kind, ((size_t)1 << 63) + 4096);
  }
}

CASE(size_wraps, RULE(usm_exhaustion), "A size that wraps when it is rounded up is refused") {
  FOR_EACH_KIND (row, T_USM) {
    expect_too_large(row.kind, SIZE_MAX);
    expect_too_large(row.kind, SIZE_MAX - 100);
  }
}
