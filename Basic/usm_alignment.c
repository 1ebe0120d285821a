// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The address of an allocation. Each row keeps several alive, so that none is aligned by luck.
#include <syclit.h>
#include <syclit/model.h>

#include <stdalign.h>

enum { SAMPLES = 8, ALWAYS_SUPPORTED = 16, LARGEST_VECTOR = 128 };

static t_error allocate(t_memory_kind kind, size_t size, size_t alignment, t_mem *block) {
  t_row("%s, %zu bytes aligned to %zu", t_kind_name(kind), size, alignment);
  return TRY(
      *block = t_allocate((t_memory_request){.kind = kind, .size = size, .alignment = alignment}));
}

static bool expect_aligned_or_null(t_memory_kind kind, size_t alignment) {
  for (size_t i = 1; i <= SAMPLES; ++i) {
    t_mem block;
    // C11 lets aligned_alloc refuse a size that is no multiple of the alignment.
    t_error error = allocate(kind, alignment * i, alignment, &block);
    if (error == T_OK && !EXPECT_EQ((uintptr_t)block.base % alignment, 0))
      return false;
    if (error != T_OK && error != T_UNSUPPORTED)
      EXPECT_THAT(error == T_ERR_MEMORY || !t_is_sycl(), "expected a null pointer, actual %s",
                  t_error_text());
    t_alloc(kind, 24 * i); // Moves the heap on by an odd amount.
  }
  return true;
}

CASE(by_default, RULE(usm_alignment),
     "With no alignment given, memory suits any fundamental type") {
  FOR_EACH_KIND (row, T_USM)
    for (size_t size = alignof(max_align_t); size < 5000; size += size / 3)
      EXPECT_EQ((uintptr_t)t_alloc(row.kind, size).base % alignof(max_align_t), 0);
}

CASE(fundamental, RULE(usm_alignment), "The alignment of each fundamental type can be asked for") {
  FOR_EACH_KIND (row, T_USM) {
    for (size_t alignment = 1; alignment <= ALWAYS_SUPPORTED; alignment *= 2) {
      t_mem block;
      if (!t_supported(allocate(row.kind, 48, alignment, &block)))
        continue;
      EXPECT_EQ((uintptr_t)block.base % alignment, 0);
      EXPECT_MODEL(t_model_window(block));
    }
  }
}

CASE(vectors, RULE(usm_alignment),
     "The alignment of a vector type is honoured or refused, never ignored") {
  FOR_EACH_KIND (row, T_USM)
    for (size_t alignment = 2 * ALWAYS_SUPPORTED; alignment <= LARGEST_VECTOR; alignment *= 2)
      expect_aligned_or_null(row.kind, alignment);
}

CASE(beyond_any_type, RULE(usm_large_alignment),
     "An alignment of pages is honoured or refused, never ignored") {
  FOR_EACH_KIND (row, T_USM)
    for (size_t alignment = 2 * LARGEST_VECTOR; alignment <= 1 << 17; alignment *= 2)
      if (!expect_aligned_or_null(row.kind, alignment))
        break;
}

// https://github.com/intel/llvm/issues/11642
CASE(no_power_of_two, RULE(usm_alignment),
     "An alignment that is no power of two is honoured or refused") {
  static const size_t alignments[] = {3, 24, 100, 129};
  FOR_EACH_KIND (row, T_USM)
    for (size_t i = 0; i < T_COUNT(alignments); ++i)
      expect_aligned_or_null(row.kind, alignments[i]);
}
