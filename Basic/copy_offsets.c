// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Copies between every pair of kinds move the bytes asked for, and no others.
#include <syclit.h>
#include <syclit/model.h>

static void expect_copy(t_queue queue, t_mem to, size_t to_offset, t_mem from, size_t from_offset,
                        size_t size) {
  EXPECT_COMMAND(queue, COPY(t_slice(to, to_offset, size), t_slice(from, from_offset, size)));
}

CASE(whole, RULE(copy_bytes), "A whole allocation is copied to another of any kind") {
  FOR_EACH_PAIR (row, T_ANY_KIND, T_ANY_KIND) {
    EXPECT_COMMAND(row.queue, COPY(t_model_new(row.kind, 1), t_model_new(row.from, 1)));
    EXPECT_COMMAND(row.queue, COPY(t_model_new(row.kind, 4096), t_model_new(row.from, 4096)));
  }
}

CASE(offsets, RULE(copy_bytes), "The source's offset and the destination's count separately") {
  static const size_t pairs[][2] = {{0, 1},      {1, 0},    {3, 5},       {8, 4},     {64, 128},
                                    {259, 1021}, {4097, 6}, {65537, 300}, {77, 65601}};
  FOR_EACH_PAIR (row, T_ANY_KIND, T_ANY_KIND) {
    t_mem to = t_model_new(row.kind, 66000), from = t_model_new(row.from, 66000);
    for (size_t i = 0; i < T_COUNT(pairs); ++i)
      expect_copy(row.queue, to, pairs[i][0], from, pairs[i][1], i % 2 ? 128 : 101);
  }
}

CASE(short_sizes, RULE(copy_bytes), "Every short length is copied exactly, at every alignment") {
  FOR_EACH_PAIR (row, T_RESIDENT | T_ONLY(T_PLAIN), T_RESIDENT | T_ONLY(T_PLAIN)) {
    t_mem to = t_model_new(row.kind, 128), from = t_model_new(row.from, 128);
    for (size_t size = 1; size <= 34; ++size)
      expect_copy(row.queue, to, size * 7 % 64, from, size * 13 % 61, size);
  }
}

CASE(around_powers_of_two, RULE(copy_bytes),
     "Lengths at and beside each power of two are copied exactly") {
  FOR_EACH_PAIR (row, T_RESIDENT | T_ONLY(T_PLAIN), T_RESIDENT | T_ONLY(T_PLAIN)) {
    for (size_t power = 64; power <= 1 << 16; power *= 4) {
      t_mem to = t_model_new(row.kind, power + 80), from = t_model_new(row.from, power + 80);
      expect_copy(row.queue, to, 1, from, 2, power - 1);
      expect_copy(row.queue, to, 0, from, 64, power);
      expect_copy(row.queue, to, 16, from, 0, power + 1);
    }
  }
}

CASE(to_the_last_byte, RULE(copy_bytes), "A copy may end where either allocation ends") {
  FOR_EACH_PAIR (row, T_ANY_KIND, T_ANY_KIND) {
    t_mem to = t_model_new(row.kind, 1003), from = t_model_new(row.from, 517);
    expect_copy(row.queue, to, 1003 - 500, from, 17, 500);
    expect_copy(row.queue, to, 1002, from, 0, 1);
  }
}
