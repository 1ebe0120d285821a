// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A driver may treat a whole allocation, or a large one, unlike a part.
#include <syclit.h>
#include <syclit/model.h>

CASE(whole_and_part, RULE(copy_bytes),
     "A whole allocation is copied to and from the middle of a larger one") {
  FOR_EACH_PAIR (row, T_RESIDENT, T_RESIDENT) {
    t_mem whole = t_model_new(row.from, 256);
    t_mem middle = t_slice(t_model_new(row.kind, 1024), 384, whole.size);
    EXPECT_COMMAND(row.queue, COPY(middle, whole));
    EXPECT_COMMAND(row.queue, COPY(t_model_new(row.from, whole.size), middle));
  }
}

CASE(large_fills, RULE(fill_pattern),
     "A fill of megabytes repeats the whole of a pattern of each size") {
  FOR_EACH_KIND (row, T_RESIDENT) {
    t_mem data = t_model_new(row.kind, (2 << 20) + 128);
    for (size_t size = 1; size <= 128; size *= 2)
      EXPECT_COMMAND(row.queue, FILL(data, size));
  }
}
