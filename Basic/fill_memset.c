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

CASE(nothing, RULE(empty_transfer), "A fill of no bytes changes nothing") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 64), empty = t_slice(block, 16, 0);
    t_error error =
        TRY(t_submit(row.queue, MEMSET(empty), NOW), t_submit(row.queue, FILL(empty, 4), NOW));
    t_finish(row.queue);
    // Drivers differ on whether they take such a fill.
    EXPECT_THAT(error == T_OK || error == T_UNSUPPORTED || !t_is_sycl(), "refused: %s",
                t_error_text());
    EXPECT_MODEL(block);
  }
}

CASE(nothing_has_an_event, RULE(empty_transfer),
     "A fill of no bytes that is accepted has an event") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem empty = t_slice(t_alloc(row.kind, 64), 16, 0);
    t_event event = NULL;
    t_error error = TRY(event = t_memset(row.queue, empty, 1, NOW));
    if (EXPECT_THAT(error != T_OK || event, "the fill succeeded and gave no event") && event)
      t_wait(event);
  }
}
