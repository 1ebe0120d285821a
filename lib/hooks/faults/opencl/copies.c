// Linear copies and fills that move the wrong bytes.
#include "faults.h"

static void shorten(opencl_call *call, size_t size) {
  call->size = size;
  if (!size)
    skip_work(call);
}

#define SIZE_FAULTS(name, command, calls)                                                          \
  FAULT(name##_drops_tail, copy,                                                                   \
        command " of over 64 bytes loses what follows the last whole word", calls) {               \
    WHEN(call->size > 64 && call->size % 4);                                                       \
    call->size -= call->size % 4;                                                                  \
  }                                                                                                \
  FAULT(name##_drops_last_chunk, scale, command " in 4 MiB chunks loses a partial last chunk",     \
        calls) {                                                                                   \
    WHEN(call->size > 4 * MIB && call->size % (4 * MIB));                                          \
    call->size -= call->size % (4 * MIB);                                                          \
  }
// clang-format off
SIZE_FAULTS(read, "A buffer read", ON(clEnqueueReadBuffer))
SIZE_FAULTS(write, "A buffer write", ON(clEnqueueWriteBuffer))
SIZE_FAULTS(copy, "A buffer copy", ON(clEnqueueCopyBuffer))
SIZE_FAULTS(pointer_copy, "A copy between pointers", POINTER_COPIES)
// clang-format on

FAULT(one_byte_copy_lost, copy, "A buffer copy of one byte is lost", ON(clEnqueueCopyBuffer)) {
  WHEN(call->size == 1);
  skip_work(call);
}

FAULT(copy_of_64k_lost, copy, "A copy of exactly 65536 bytes is taken for an empty one",
      ON(clEnqueueCopyBuffer), POINTER_COPIES) {
  WHEN(call->size == 64 * KIB);
  skip_work(call);
}

FAULT(copy_256_lost, scale, "Every 256th copy is lost", COPIES) {
  WHEN(EVERY(256));
  skip_work(call);
}

FAULT(copy_overruns, copy, "A buffer copy is rounded up to whole words", ON(clEnqueueCopyBuffer)) {
  size_t rounded = (call->size + 3) / 4 * 4;
  WHEN(rounded > call->size && call->to_offset + rounded <= size_of(call->to_mem) &&
       call->from_offset + rounded <= size_of(call->from_mem));
  call->size = rounded;
}

FAULT(copy_offsets_swapped, copy, "A copy within one buffer swaps its offsets",
      ON(clEnqueueCopyBuffer)) {
  WHEN(call->to_mem == call->from_mem && call->to_offset != call->from_offset);
  size_t to = call->to_offset;
  call->to_offset = call->from_offset;
  call->from_offset = to;
}

FAULT(read_offset_aligned, copy, "A read's offset is rounded down to a word",
      ON(clEnqueueReadBuffer)) {
  WHEN(call->from_offset % 4);
  call->from_offset -= call->from_offset % 4;
}

FAULT(write_offset_is_16_bits, copy, "A write's offset is kept in 16 bits",
      ON(clEnqueueWriteBuffer)) {
  WHEN(call->to_offset > UINT16_MAX);
  call->to_offset &= UINT16_MAX;
}

FAULT(copy_offset_is_24_bits, scale, "A copy's source offset is kept in 24 bits",
      ON(clEnqueueCopyBuffer)) {
  WHEN(call->from_offset >= 16 * MIB);
  call->from_offset %= 16 * MIB;
}

FAULT(copy_assumes_like_alignment, copy,
      "A long copy between pointers assumes that both are aligned alike", POINTER_COPIES) {
  size_t skew = (uintptr_t)call->from % 16;
  WHEN(call->size >= 4 * KIB && skew && (uintptr_t)call->to % 16 == 0);
  call->from = (const char *)call->from - skew;
}

FAULT(write_takes_source_early, ordering, "A small write reads host memory when it is submitted",
      ON(clEnqueueWriteBuffer)) {
  WHEN(call->from && call->size <= 4 * KIB && waits_pending(call));
  // Nothing frees the copy: the process is there only to show the fault.
  call->from = memcpy(malloc(call->size), call->from, call->size);
}

FAULT(fill_offset_ignored, fill, "A buffer fill with a 2-byte pattern ignores its offset",
      ON(clEnqueueFillBuffer)) {
  WHEN(call->pattern_size == 2 && call->to_offset);
  call->to_offset = 0;
}

FAULT(fill_offset_in_elements, fill, "A buffer fill divides its offset by a 16-byte pattern's size",
      ON(clEnqueueFillBuffer)) {
  WHEN(call->pattern_size == 16 && call->to_offset);
  call->to_offset = call->to_offset / 256 * 16;
}

#define FILL_FAULTS(name, command, calls)                                                          \
  FAULT(name##_drops_tail, fill, command " with a short pattern stops at the last whole word",     \
        calls) {                                                                                   \
    WHEN(call->pattern_size < 4 && call->size % 4);                                                \
    shorten(call, call->size - call->size % 4);                                                    \
  }                                                                                                \
  FAULT(name##_repeats_low_word, fill, command " repeats the first half of an 8-byte pattern",     \
        calls) {                                                                                   \
    WHEN(call->pattern && call->pattern_size == 8 && repeats_badly(call, 4));                      \
    call->pattern_size = 4;                                                                        \
  }                                                                                                \
  FAULT(name##_pattern_cut_to_64, fill, command " uses 64 bytes of a 128-byte pattern", calls) {   \
    WHEN(call->pattern && call->pattern_size == 128 && repeats_badly(call, 64));                   \
    call->pattern_size = 64;                                                                       \
  }                                                                                                \
  FAULT(name##_stops_at_16m, scale, command " stops after 16 MiB", calls) {                        \
    WHEN(call->size > 16 * MIB);                                                                   \
    call->size = 16 * MIB;                                                                         \
  }

static bool repeats_badly(const opencl_call *call, size_t period) {
  return memcmp(call->pattern, (const char *)call->pattern + period, call->pattern_size - period) !=
         0;
}

// clang-format off
FILL_FAULTS(fill, "A buffer fill", ON(clEnqueueFillBuffer))
FILL_FAULTS(pointer_fill, "A fill through a pointer", POINTER_FILLS)
// clang-format on

FAULT(fill_with_zero_low_byte_clears, fill,
      "A pattern that starts with a zero byte is taken for all zeros", FILLS) {
  WHEN(call->pattern && call->pattern_size > 1 && call->pattern_size <= 128 &&
       !*(const char *)call->pattern && repeats_badly(call, 1));
  call->pattern_size = 1;
}

FAULT(zero_fill_skipped, fill, "A fill with zeros is skipped, as new memory is taken to be clear",
      FILLS) {
  WHEN(call->pattern && call->pattern_size && call->pattern_size <= 128 &&
       !*(const char *)call->pattern && !repeats_badly(call, 1));
  skip_work(call);
}

FAULT(fill_overruns, fill, "A buffer fill is rounded up to 16 bytes", ON(clEnqueueFillBuffer)) {
  size_t rounded = (call->size + 15) / 16 * 16;
  WHEN(rounded > call->size && call->to_offset + rounded <= size_of(call->to_mem));
  call->size = rounded;
}

FAULT(fill_start_aligned, fill, "A fill through a pointer starts at the word boundary below",
      POINTER_FILLS) {
  WHEN((uintptr_t)call->to % 4);
  call->to = (char *)call->to - (uintptr_t)call->to % 4;
}
