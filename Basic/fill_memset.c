// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Setting bytes.
#include <syclit.h>
#include <syclit/model.h>

CASE(each_value, RULE(fill_bytes), "Values with and without the top bit are stored as they are") {
  static const uint8_t values[] = {0, 1, 0x7f, 0x80, 0xa5, 0xff};
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 200);
    for (size_t i = 0; i < T_COUNT(values); ++i) {
      t_command set = MEMSET(t_slice(block, 8 * i, 131));
      set.pattern = &values[i];
      EXPECT_COMMAND(row.queue, set);
    }
  }
}

CASE(ragged_ends, RULE(fill_bytes), "Any start and any length are set exactly") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 4200);
    for (size_t size = 1; size < 4100; size = size < 18 ? size + 1 : 2 * size - 3)
      EXPECT_COMMAND(row.queue, MEMSET(t_slice(block, size * 5 % 67, size)));
    EXPECT_COMMAND(row.queue, MEMSET(t_slice(block, 4199, 1)));
  }
}

CASE(zeroes_new_memory, RULE(fill_bytes),
     "Setting new memory to zero clears what an earlier owner left") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    for (size_t size = 64; size < 100000; size *= 32) {
      t_release(t_model_new(row.kind, size));
      t_mem block = t_alloc(row.kind, size);
      t_wait(t_memset(row.queue, block, 0, NOW));
      EXPECT_EACH(block, uint8_t, 0);
    }
  }
}
