// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A sub-buffer stands for its part of the parent in every command.
#include <syclit.h>
#include <syclit/model.h>

// A parent, and in it a sub-buffer that starts `units` alignments in.
static t_mem sub_buffer_at(size_t units, size_t size) {
  size_t unit = t_device()->buffer_alignment;
  return t_model_sub_buffer(
      t_slice(t_model_new(T_BUFFER, (units + 1) * unit + size), units * unit, size));
}

CASE(origins, RULE(sub_buffer), "A sub-buffer shows the parent's bytes from any aligned origin",
     NEEDS(T_SUB_BUFFERS)) {
  size_t unit = t_device()->buffer_alignment, end = (1 << 20) + 4 * unit;
  t_mem parent = t_model_new(T_BUFFER, end + 301);
  for (size_t origin = 0; origin <= end;
       origin = origin < 4 * unit ? origin + unit : 2 * origin - unit) {
    ROW("origin %zu", origin);
    t_mem span = t_slice(parent, origin, 301);
    EXPECT_ARRAY(t_model_sub_buffer(span), uint8_t, t_model_bytes(span));
  }
  t_mem last = t_model_sub_buffer(t_slice(parent, end, 301));
  EXPECT_COMMAND(t_queue_new(), COPY(last, t_model_new(T_PLAIN, 301)));
}

CASE(sizes, RULE(sub_buffer), "A sub-buffer may have any size, from one byte to the whole parent",
     NEEDS(T_SUB_BUFFERS)) {
  t_queue queue = t_queue_new();
  for (size_t size = 1; size < 300000; size = size * 5 + 2) {
    t_mem part = sub_buffer_at(3, size);
    EXPECT_COMMAND(queue, COPY(part, t_model_new(T_PLAIN, size)));
  }
  t_mem whole = t_model_sub_buffer(t_model_new(T_BUFFER, 777));
  EXPECT_COMMAND(queue, COPY(whole, t_model_new(T_PLAIN, 777)));
}

// https://github.com/intel/llvm/pull/21022
CASE(transfers, RULE(sub_buffer), "Offsets in copies and fills count from the sub-buffer's origin",
     NEEDS(T_SUB_BUFFERS)) {
  EXPECT_SPANS(t_queue_new(), sub_buffer_at(5, 2 * TRANSFER_BYTES));
}

CASE(maps, RULE(sub_buffer), "A map's offset counts from the sub-buffer's origin",
     NEEDS(T_SUB_BUFFERS, T_MAPPING)) {
  t_queue queue = t_queue_new();
  for (t_access access = T_READ; access <= T_OVERWRITE; ++access) {
    t_mem part = sub_buffer_at(5, 1000);
    EXPECT_MAPPING(queue, part, access);
    EXPECT_MAPPING(queue, t_slice(part, 701, 299), access);
  }
}

CASE(strided_with_host, RULE(sub_buffer),
     "The origins of strided reads and writes count from the sub-buffer's", NEEDS(T_SUB_BUFFERS)) {
  EXPECT_BOXES(t_queue_new(), sub_buffer_at(5, 2 * TRANSFER_BYTES), T_PLAIN);
}

CASE(strided_with_buffer, RULE(sub_buffer),
     "The origins of strided copies between buffers count from the sub-buffer's",
     NEEDS(T_SUB_BUFFERS)) {
  EXPECT_BOXES(t_queue_new(), sub_buffer_at(5, 2 * TRANSFER_BYTES), T_BUFFER);
}

CASE(kernel_argument, RULE(sub_buffer), "A kernel sees a sub-buffer from its origin",
     NEEDS(T_SUB_BUFFERS)) {
  t_queue queue = t_queue_new();
  for (size_t units = 0; units < 1200; units = 3 * units + 1)
    EXPECT_KERNELS(queue, sub_buffer_at(units, AFFINE_BYTES));
}

CASE(of_host_data, RULE(sub_buffer), "A sub-buffer of a buffer made from host data shows that data",
     NEEDS(T_SUB_BUFFERS)) {
  size_t unit = t_device()->buffer_alignment, size = 4 * unit + TRANSFER_BYTES;
  for (t_host_data use = T_COPY_HOST_DATA; use <= T_USE_HOST_DATA; ++use) {
    void *data = t_pointer(t_model_new(T_PLAIN, size));
    t_mem parent;
    if (!SUPPORTED(parent = t_allocate((t_memory_request){
                       .kind = T_BUFFER, .size = size, .use = use, .host_data = data})))
      continue;
    t_mem part =
        t_model_sub_buffer(t_slice(t_model_holding(parent, data), 3 * unit, TRANSFER_BYTES));
    EXPECT_ARRAY(part, uint8_t, t_model_bytes(part));
    EXPECT_KERNELS(t_queue_new(), part);
  }
}
