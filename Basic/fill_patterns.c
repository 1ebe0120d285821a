// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A fill repeats its whole pattern over its span, and touches nothing else.
#include <syclit.h>
#include <syclit/model.h>

#include <string.h>

enum { LARGEST_PATTERN = 128 };

CASE(each_size, RULE(fill_pattern), "Patterns of 1 to 128 bytes fill a whole allocation") {
  FOR_EACH_KIND (row, T_ALLOCATED)
    for (size_t size = 1; size <= LARGEST_PATTERN; size *= 2)
      EXPECT_COMMAND(row.queue, FILL(t_model_new(row.kind, 37 * size), size));
}

// https://github.com/AdaptiveCpp/AdaptiveCpp/issues/1110
CASE(offsets, RULE(fill_pattern),
     "A fill may start at any multiple of its pattern, and hold it any number of times") {
  static const size_t spans[][2] = {{1, 1}, {3, 2}, {7, 3}, {0, 16}, {17, 31}, {259, 257}};
  FOR_EACH_KIND (row, T_ALLOCATED) {
    for (size_t size = 1; size <= LARGEST_PATTERN; size *= 2) {
      t_mem block = t_model_new(row.kind, 520 * size);
      for (size_t i = 0; i < T_COUNT(spans); ++i)
        EXPECT_COMMAND(row.queue,
                       FILL(t_slice(block, spans[i][0] * size, spans[i][1] * size), size));
    }
  }
}

CASE(past_16_bits, RULE(fill_pattern), "Offsets and counts may pass 65535") {
  FOR_EACH_KIND (row, T_RESIDENT)
    for (size_t size = 1; size <= 16; size *= 4)
      EXPECT_COMMAND(
          row.queue,
          FILL(t_slice(t_model_new(row.kind, 65600 * size + 65600), 65552, 65539 * size), size));
}

// Drivers turn a pattern of equal bytes into a memset, and must look at all of it first.
CASE(nearly_uniform, RULE(fill_pattern),
     "A pattern is kept whole when all its bytes, or all but one, are equal") {
  FOR_EACH_KIND (row, T_RESIDENT) {
    for (size_t size = 2; size <= LARGEST_PATTERN; size *= 2) {
      t_mem block = t_model_new(row.kind, 5 * size);
      const size_t odd_ones[] = {size, 0, size / 2, size - 1}; // The first lies past the pattern.
      for (size_t i = 0; i < 2 * T_COUNT(odd_ones); ++i) {
        uint8_t pattern[LARGEST_PATTERN + 1];
        memset(pattern, i % 2 ? 0xff : 0, sizeof pattern);
        pattern[odd_ones[i / 2]] ^= 0x80;
        t_command fill = {.kind = T_CMD_FILL,
                          .to = t_slice(block, size, 3 * size),
                          .pattern = pattern,
                          .pattern_size = size};
        EXPECT_COMMAND(row.queue, fill);
      }
    }
  }
}

CASE(captured, RULE(fill_captures_pattern),
     "The pattern may be overwritten as soon as the fill is submitted") {
  FOR_EACH_KIND (row, T_ALLOCATED) {
    t_mem block = t_model_new(row.kind, 16 * LARGEST_PATTERN);
    uint8_t *pattern = t_scratch(LARGEST_PATTERN);
    t_gate gate = t_gate_closed();
    t_event last = gate.event;
    for (size_t size = 1; size <= LARGEST_PATTERN; size *= 2) {
      t_pattern(pattern, size, size, 0);
      t_command fill = {.kind = T_CMD_FILL,
                        .to = t_slice(block, 4 * size, 4 * size),
                        .pattern = pattern,
                        .pattern_size = size};
      t_event event = NULL;
      if (SUPPORTED(event = t_model_submit(row.queue, fill, AFTER(last))))
        last = event;
      memset(pattern, 0xee, size);
    }
    t_gate_open(gate);
    t_finish(row.queue);
    EXPECT_MODEL(block);
  }
}
