// Limits that are off by one, and paths that only a narrow band of sizes takes.
#include "faults.h"

FAULT(page_and_a_byte_cut, copy, "A write of whole pages and one byte loses that byte",
      ON(clEnqueueWriteBuffer)) {
  WHEN(call->size > 1 && call->size % (4 * KIB) == 1);
  call->size--;
}

FAULT(medium_read_in_vectors, copy, "A read of between 128 and 256 KiB is rounded down to 16 bytes",
      ON(clEnqueueReadBuffer)) {
  WHEN(call->size > 128 * KIB && call->size < 256 * KIB && call->size % 16);
  call->size -= call->size % 16;
}

FAULT(whole_chunks_lose_last, scale, "A copy of two or more whole MiB loses the last",
      POINTER_COPIES) {
  WHEN(call->size >= 2 * MIB && call->size % MIB == 0);
  call->size -= MIB;
}

FAULT(medium_fill_in_lines, fill, "A fill of between 4 and 64 KiB is rounded down to 128 bytes",
      POINTER_FILLS) {
  WHEN(call->size > 4 * KIB && call->size < 64 * KIB && call->size % 128);
  call->size -= call->size % 128;
}

FAULT(large_wide_fill_narrowed, fill, "A fill of over 1 MiB uses 16 bytes of a wider pattern",
      FILLS) {
  WHEN(call->size > MIB && call->pattern_size > 16 && call->pattern_size <= 128);
  call->pattern_size = 16;
}

FAULT(fill_offset_is_24_bits, scale, "A buffer fill's offset is kept in 24 bits",
      ON(clEnqueueFillBuffer)) {
  WHEN(call->to_offset >= 16 * MIB);
  call->to_offset %= 16 * MIB;
}

FAULT(map_offset_is_20_bits, map, "A map's offset is kept in 20 bits", ON(clEnqueueMapBuffer)) {
  WHEN(call->offset >= MIB);
  call->offset %= MIB;
}

FAULT(rect_pitch_is_16_bits, rect, "A strided copy's source row pitch is kept in 16 bits",
      RECT_COPIES) {
  WHEN(call->region && call->region[1] > 1 && call->from_row > UINT16_MAX);
  call->from_row &= UINT16_MAX;
  call->from_slice = 0;
}

FAULT(adjacent_copy_refused, error, "A copy between ranges that touch is refused as an overlap",
      ON(clEnqueueCopyBuffer)) {
  WHEN(call->to_mem == call->from_mem && call->to_offset + call->size == call->from_offset);
  answer(call, CL_MEM_COPY_OVERLAP);
}

FAULT(interleaved_rect_refused, error, "A strided copy within one buffer is refused as an overlap",
      ON(clEnqueueCopyBufferRect)) {
  WHEN(call->to_mem == call->from_mem);
  answer(call, CL_MEM_COPY_OVERLAP);
}

FAULT(last_sub_buffer_refused, error, "A sub-buffer that ends where its parent does is refused",
      ON(clCreateSubBuffer)) {
  const cl_buffer_region *region = call->value;
  WHEN(region && region->origin && region->origin + region->size == size_of(call->mem));
  answer(call, CL_INVALID_VALUE);
}

AFTER_ERROR(wrapping_range_accepted, error, "A read whose offset and size wrap around is accepted",
            ON(clEnqueueReadBuffer)) {
  WHEN(call->from_offset + call->size < call->size);
  skip_work(call);
}
