// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Buffers made from the host's data, and who owns that data afterwards.
#include <syclit.h>
#include <syclit/model.h>

#include <string.h>

static const size_t sizes[] = {1, 7, 255, 257, 4097, 65539, (1 << 20) + 5};

// The host's data starts `skew` bytes after a page boundary.
static t_mem host_data(size_t size, size_t skew) {
  enum { PAGE = 4096 };
  t_mem block = t_model_new(T_PLAIN, size + skew + 2 * PAGE);
  t_row("%zu bytes, %zu into a page", size, skew);
  return t_slice(block, PAGE - (uintptr_t)block.base % PAGE + skew, size);
}

static t_mem buffer_from(t_mem data, t_host_data use) {
  t_memory_request request = {
      .kind = T_BUFFER, .size = data.size, .use = use, .host_data = t_pointer(data)};
  return t_model_holding(t_allocate(request), t_model_bytes(data));
}

CASE(copied_at_once, RULE(buffer_copies_host_data),
     "The host may reuse its data as soon as the buffer is made") {
  for (size_t i = 0; i < T_COUNT(sizes); ++i) {
    t_mem data = host_data(sizes[i], i % 2), buffer = buffer_from(data, T_COPY_HOST_DATA);
    t_model_store(data, t_pointer(data));
    EXPECT_MODEL(buffer);
  }
}

CASE(copy_never_writes_back, RULE(buffer_copies_host_data),
     "Nothing done to a copy reaches the host's data") {
  t_mem data = host_data(4096, 0), buffer = buffer_from(data, T_COPY_HOST_DATA);
  t_queue queue = t_queue_new();
  EXPECT_TRANSFERS(queue, buffer);
  EXPECT_KERNELS(queue, buffer);
  t_release(buffer);
  EXPECT_MODEL(data);
}

CASE(copies_are_independent, RULE(buffer_copies_host_data),
     "Two buffers copied from one array share nothing") {
  t_mem data = host_data(4096, 0);
  t_mem first = buffer_from(data, T_COPY_HOST_DATA), second = buffer_from(data, T_COPY_HOST_DATA);
  EXPECT_COMMAND(t_queue_new(), FILL(first, 4));
  EXPECT_MODEL(second);
}

CASE(used_from_the_start, RULE(buffer_uses_host_data),
     "A buffer over host memory starts with its bytes, at any address",
     NEEDS(T_HOST_BACKED_BUFFERS)) {
  for (size_t i = 0; i < 2 * T_COUNT(sizes); ++i)
    EXPECT_MODEL(buffer_from(host_data(sizes[i / 2], i % 2 * (i + 2)), T_USE_HOST_DATA));
}

CASE(used_in_every_command, RULE(buffer_uses_host_data),
     "A buffer over host memory serves every command, and spares the bytes around it",
     NEEDS(T_HOST_BACKED_BUFFERS)) {
  t_queue queue = t_queue_new();
  for (size_t skew = 0; skew <= 4; skew += 4) {
    t_mem data = host_data(TRANSFER_BYTES + 16, skew), buffer = buffer_from(data, T_USE_HOST_DATA);
    EXPECT_TRANSFERS(queue, buffer);
    EXPECT_KERNELS(queue, buffer);
    // SYCL writes back when the buffer goes; a driver, when it is mapped.
    memcpy(t_model_bytes(data), t_model_bytes(buffer), data.size);
    if (t_is_sycl()) {
      t_release(buffer);
      EXPECT_MODEL(data);
    } else {
      void *mapped = t_map(queue, buffer, T_READ, NOW);
      EXPECT_MODEL(data);
      t_wait(t_unmap(queue, buffer, mapped, NOW));
    }
  }
}
