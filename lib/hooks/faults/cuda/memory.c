// Copies, fills and frees.
#include "faults.h"

// Padding is compared too, which is sound for a copy made with memcpy.
static bool differs(const void *copy, const void *original) {
  return memcmp(copy, original, sizeof(cuda_call)) != 0;
}

// The body alters the arguments `in`. The fault fires if that changes anything.
#define ALTERS(name, category, sentence, called)                                                   \
  static void alter_##name(__typeof__(((cuda_call *)0)->called) *in);                              \
  FAULT(name, category, sentence, ON(called)) {                                                    \
    cuda_call altered;                                                                             \
    memcpy(&altered, &call->call, sizeof altered);                                                 \
    alter_##name(&altered.called);                                                                 \
    WHEN(differs(&altered, &call->call));                                                          \
    call->call = altered;                                                                          \
  }                                                                                                \
  static void alter_##name(__typeof__(((cuda_call *)0)->called) *in)

ALTERS(cuda_copy_drops_tail, copy, "A copy of over 64 bytes loses what follows the last whole word",
       cuMemcpyAsync) {
  if (in->size > 64)
    in->size -= in->size % 4;
}

ALTERS(cuda_copy_drops_last_chunk, scale, "A copy in 4 MiB chunks loses a partial last chunk",
       cuMemcpyAsync) {
  if (in->size > 4 * MIB)
    in->size -= in->size % (4 * MIB);
}

ALTERS(cuda_one_byte_copy_lost, copy, "A copy of one byte is lost", cuMemcpyAsync) {
  if (in->size == 1)
    in->size = 0;
}

ALTERS(cuda_copy_source_aligned, copy, "A copy's source is rounded down to a word", cuMemcpyAsync) {
  in->from -= in->from % 4;
}

ALTERS(cuda_byte_fill_drops_tail, fill, "A fill of bytes stops at the last whole word",
       cuMemsetD8Async) {
  in->count -= in->count % 4;
}

ALTERS(cuda_byte_fill_start_aligned, fill, "A fill of bytes starts at the word boundary below",
       cuMemsetD8Async) {
  in->to -= in->to % 4;
}

ALTERS(cuda_short_fill_drops_last, fill, "A fill of an odd number of 16-bit values loses the last",
       cuMemsetD16Async) {
  in->count -= in->count % 2;
}

ALTERS(cuda_short_fill_swaps_bytes, fill, "A 16-bit fill swaps its value's bytes",
       cuMemsetD16Async) {
  in->value = __builtin_bswap16(in->value);
}

ALTERS(cuda_word_fill_is_24_bits, fill, "A 32-bit fill loses its value's high byte",
       cuMemsetD32Async) {
  in->value &= 0xffffff;
}

ALTERS(cuda_word_fill_stops_at_16m, scale, "A 32-bit fill stops after 16 MiB", cuMemsetD32Async) {
  if (in->count > 4 * MIB)
    in->count = 4 * MIB;
}

ALTERS(cuda_zero_fill_skipped, fill, "A fill with zeros is skipped", cuMemsetD32Async) {
  if (!in->value)
    in->count = 0;
}

ALTERS(cuda_strided_fill_drops_row, fill, "A strided fill loses its last row", cuMemsetD2D32Async) {
  if (in->height > 1)
    in->height--;
}

// `change` alters the description `box` of a strided copy.
#define ALTERS_BOX(name, sentence, condition, change)                                              \
  FAULT(name, rect, sentence, ON(cuMemcpy3DAsync)) {                                               \
    const CUDA_MEMCPY3D *given = IN(cuMemcpy3DAsync)->copy;                                        \
    if (!given)                                                                                    \
      return;                                                                                      \
    CUDA_MEMCPY3D box = *given;                                                                    \
    WHEN(condition);                                                                               \
    change;                                                                                        \
    IN(cuMemcpy3DAsync)->copy = &box;                                                              \
    pass_on(call);                                                                                 \
    IN(cuMemcpy3DAsync)->copy = given;                                                             \
  }
// clang-format off
ALTERS_BOX(cuda_rect_ignores_source_slice, "A strided copy ignores the source's first slice",
           box.from.z, box.from.z = 0)
ALTERS_BOX(cuda_rect_ignores_target_row, "A strided copy ignores the target's first row",
           box.to.y, box.to.y = 0)
ALTERS_BOX(cuda_rect_packs_slices, "A strided copy takes the target's slices to be packed",
           box.depth > 1 && box.to.height > box.to.y + box.height,
           box.to.height = box.to.y + box.height)
ALTERS_BOX(cuda_rect_drops_last_slice, "A strided copy of over two slices loses the last",
           box.depth > 2, box.depth--)
ALTERS_BOX(cuda_rect_width_in_words, "A strided copy's width is rounded down to whole words",
           box.width > 4 && box.width % 4, box.width -= box.width % 4)
// clang-format on

FAULT(cuda_free_64_leaks, leak, "Every 64th free of device memory frees nothing", ON(cuMemFree)) {
  WHEN(EVERY(64));
  answer(call, CUDA_SUCCESS);
}

FAULT(cuda_host_free_leaks, leak, "Pinned host memory is never freed", ON(cuMemFreeHost)) {
  WHEN(IN(cuMemFreeHost)->pointer);
  answer(call, CUDA_SUCCESS);
}

AFTER_SUCCESS(cuda_managed_reads_device, query, "Managed memory is reported as device memory",
              ON(cuPointerGetAttributes)) {
  for (unsigned i = 0; i < IN(cuPointerGetAttributes)->count; i++) {
    bool *managed = IN(cuPointerGetAttributes)->values[i];
    if (IN(cuPointerGetAttributes)->attributes[i] == CU_POINTER_ATTRIBUTE_IS_MANAGED) {
      WHEN(*managed);
      *managed = false;
    }
  }
}
