// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Kernels and the host reach the same bytes through a pointer.
#include <syclit.h>
#include <syclit/model.h>

CASE(each_pair, RULE(usm_access), "A kernel reads one kind of USM and writes another") {
  FOR_EACH_PAIR (row, T_USM, T_USM)
    EXPECT_COMMAND(row.queue,
                   AFFINE(t_model_new(row.kind, 300), t_model_new(row.from, AFFINE_BYTES)));
}

CASE(interior, RULE(usm_access), "A kernel is handed an address inside an allocation as it is") {
  static const size_t offsets[] = {4, 12, 60, 132, 260, 4092, 4100, 65540, 131076};
  FOR_EACH_KIND (row, T_USM) {
    t_mem block = t_model_new(row.kind, 131076 + AFFINE_BYTES);
    for (size_t i = 0; i < T_COUNT(offsets); ++i)
      EXPECT_KERNELS(row.queue, t_slice(block, offsets[i], AFFINE_BYTES));
  }
}

CASE(one_allocation_twice, RULE(usm_access), "Two arguments may point into one allocation") {
  FOR_EACH_KIND (row, T_USM) {
    t_mem block = t_model_new(row.kind, 1024), inner = t_slice(block, 516, AFFINE_BYTES);
    EXPECT_COMMAND(row.queue, AFFINE(inner, block));
    EXPECT_COMMAND(row.queue, AFFINE(block, inner));
    EXPECT_COMMAND(row.queue, AFFINE(inner, inner));
  }
}

CASE(host_takes_turns, RULE(usm_visibility),
     "Host and kernel see each other's stores after a wait, with no copy") {
  FOR_EACH_KIND (row, T_VISIBLE_USM) {
    t_mem block = t_model_new(row.kind, 3 * 4096);
    for (size_t turn = 0; turn < 40; ++turn) {
      t_mem span = t_slice(block, turn * 300, AFFINE_BYTES), half = t_slice(span, 64, 128);
      t_model_store(half, t_pointer(half));
      EXPECT_COMMAND(row.queue, AFFINE(span, span));
    }
  }
}

CASE(address_reused, RULE(usm_access),
     "A kernel reaches a new allocation that took a freed one's place") {
  FOR_EACH_KIND (row, T_USM) {
    for (size_t round = 0; round < 12; ++round) {
      t_mem block = t_model_new(row.kind, AFFINE_BYTES + round / 3 * 1024);
      t_mem last = t_slice(block, block.size - AFFINE_BYTES, AFFINE_BYTES);
      EXPECT_COMMAND(row.queue, AFFINE(last, last));
      t_release(block);
    }
  }
}

CASE(between_transfers, RULE(usm_access),
     "Kernels see what copies and fills stored, and the reverse") {
  FOR_EACH_KIND (row, T_USM) {
    t_mem block = t_model_new(row.kind, 2048), span = t_slice(block, 384, TRANSFER_BYTES);
    EXPECT_TRANSFERS(row.queue, span);
    EXPECT_KERNELS(row.queue, span);
    EXPECT_TRANSFERS(row.queue, span);
  }
}
