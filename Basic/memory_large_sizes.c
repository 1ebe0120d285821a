// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Transfers of tens of MiB, where drivers split the work or switch to another path.
#include <syclit.h>
#include <syclit/model.h>

#include <string.h>

enum { MIB = 1 << 20, MARGIN = 4096, SIZE = 64 * MIB + 70016 };

// Fresh memory costs more than the commands do, so results are checked a piece at a time.
static t_mem piece_at(t_mem whole, size_t at) {
  return t_slice(whole, at, whole.size - at < MIB / 16 ? whole.size - at : MIB / 16);
}

static void expect_long_transfers(t_memory_kind kind) {
  const size_t size = SIZE + 1;
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem host = t_guarded(T_PLAIN, size), first = t_guarded(kind, size);
  t_mem second = t_slice(t_guarded(kind, size + 3), 3, size);
  t_pattern(t_pointer(host), size, 1, 0);
  t_wait(t_copy(queue, first, host, NOW));
  memset(t_pointer(host), 0, size);
  t_copy(queue, second, first, NOW);
  t_wait(t_copy(queue, host, second, NOW));
  for (size_t at = 0; at < size; at += piece_at(host, at).size) {
    t_row("from byte %zu on", at);
    ASSERT(EXPECT_PATTERN(piece_at(host, at), 1, at));
  }
  // Short reads show that the long ones were not wrong in the same way.
  for (size_t at = 0; at + MARGIN < size; at += 5 * MIB - 17)
    EXPECT_PATTERN(t_slice(first, at, MARGIN), 1, at);
}

CASE(buffer_copies, RULE(copy_bytes),
     "More than 2^26 bytes go into a buffer, on to another and back") {
  expect_long_transfers(T_BUFFER);
}

CASE(usm_copies, RULE(copy_bytes), "More than 2^26 bytes go into USM, on to more and back") {
  expect_long_transfers(T_DEVICE);
}

CASE(whole_mebibytes, RULE(copy_bytes), "Whole MiB are copied, whichever side is aligned") {
  FOR_EACH_PAIR (row, T_RESIDENT | T_ONLY(T_PLAIN), T_RESIDENT | T_ONLY(T_PLAIN)) {
    t_mem to = t_model_new(row.kind, 2 * MIB + 8), from = t_model_new(row.from, 2 * MIB + 8);
    EXPECT_COMMAND(row.queue, COPY(t_slice(to, 0, 2 * MIB), from));
    EXPECT_COMMAND(row.queue, COPY(t_slice(to, 0, MIB), t_slice(from, MIB + 5, MIB)));
  }
}

CASE(fills, RULE(fill_pattern), "A fill of more than 2^26 bytes reaches its end") {
  FOR_EACH_KIND (row, T_RESIDENT) {
    t_mem block = t_guarded(row.kind, SIZE);
    for (size_t width = 1; width <= sizeof(uint32_t); width *= sizeof(uint32_t)) {
      uint32_t word = width == 1 ? 0x5a5a5a5a : 0x01234567;
      t_wait(t_fill_bytes(row.queue, block, &word, width, NOW));
      // A sample astride each MiB, where a driver may start a new part, and the end.
      for (size_t at = 0; at < SIZE; at += MIB)
        ASSERT(EXPECT_EACH(t_slice(block, at ? at - MARGIN : 0, 2 * MARGIN), uint32_t, word));
      EXPECT_EACH(t_slice(block, SIZE - MARGIN, MARGIN), uint32_t, word);
    }
  }
}

CASE(map, RULE(map_contents), "A map of more than 2^24 bytes reaches both ends of its span",
     NEEDS(T_MAPPING)) {
  t_mem span = t_slice(t_alloc(T_BUFFER, 17 * MIB), 1001, 16 * MIB + 70001);
  t_mem ends[] = {t_slice(span, 0, MARGIN), t_slice(span, span.size - MARGIN, MARGIN)};
  t_queue queue = t_queue_new();
  t_model_window(ends[0]);
  t_model_window(ends[1]);
  char *mapped = t_map(queue, span, T_READ_WRITE, NOW);
  for (size_t i = 0; i < T_COUNT(ends); ++i) {
    char *address = mapped + (ends[i].offset - span.offset);
    EXPECT_ARRAY(t_plain(address, MARGIN), uint8_t, t_model_bytes(ends[i]));
    t_model_store(ends[i], address);
  }
  t_wait(t_unmap(queue, span, mapped, NOW));
  EXPECT_MODEL(span);
}

CASE(strided, RULE(copy_strided), "A box of several MiB is copied whole") {
  const t_layout loose = {3, 1, 0, 1100, 1100 * 520}, dense = {0, 0, 0, 1031, 1031 * 517};
  t_mem buffer = t_model_new(T_BUFFER, 4 * loose.slice_pitch);
  t_mem other = t_model_new(T_BUFFER, 4 * dense.slice_pitch),
        host = t_model_new(T_PLAIN, other.size);
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_model_submit(queue, COPY_RECT(other, buffer, ((t_rect){1031, 517, 4, dense, loose})), NOW);
  t_model_submit(queue, COPY_RECT(buffer, host, ((t_rect){1031, 517, 4, loose, dense})), NOW);
  t_wait(
      t_model_submit(queue, COPY_RECT(host, other, ((t_rect){1031, 517, 4, dense, dense})), NOW));
  EXPECT_MODEL(buffer);
  EXPECT_MODEL(host);
}
