// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Reference counts, and the callbacks that tell when a buffer is gone.
#include "opencl_memory.h"

#include <stdatomic.h>

enum { CALLBACKS = 20, SIZE = 1 << 22 };

// Static, since a faulty driver may call at any time.
static struct {
  atomic_int calls;
  uintptr_t order[CALLBACKS];
  cl_mem buffers[CALLBACKS];
  const volatile uint8_t *watched;
  uint8_t seen;
} notes;

static void CL_CALLBACK note(cl_mem buffer, void *data) {
  notes.order[notes.calls % CALLBACKS] = (uintptr_t)data;
  notes.buffers[notes.calls % CALLBACKS] = buffer;
  notes.seen = notes.watched ? *notes.watched : 0;
  ++notes.calls;
}

static cl_mem noted_buffer(size_t size) {
  cl_int code = CL_INVALID_VALUE;
  cl_mem buffer = CL->clCreateBuffer(the_context(), 0, size, NULL, &code);
  CL_OK(code);
  notes.calls = 0;
  notes.watched = NULL;
  CL_OK(CL->clSetMemObjectDestructorCallback(buffer, note, NULL));
  return buffer;
}

// Callbacks may come later, from another thread.
static void expect_calls(int count) {
  for (int waited = 0; notes.calls < count && waited < 5000; ++waited)
    t_sleep_ms(1);
  ASSERT(EXPECT_EQ(notes.calls, count));
}

CASE(reference_count, RULE(opencl_memory_references),
     "A buffer goes with its last reference, however many it had") {
  enum { EXTRA = 300 };
  cl_mem buffer = noted_buffer(64);
  for (cl_uint held = 1; held <= EXTRA; ++held) {
    ASSERT(EXPECT_INFO(buffer, CL_MEM_REFERENCE_COUNT, cl_uint, held));
    CL_OK(CL->clRetainMemObject(buffer));
  }
  for (cl_uint held = EXTRA; held > 0; --held) {
    CL_OK(CL->clReleaseMemObject(buffer));
    ASSERT(EXPECT_EQ(notes.calls, 0));
    ASSERT(EXPECT_INFO(buffer, CL_MEM_REFERENCE_COUNT, cl_uint, held));
  }
  CL_OK(CL->clReleaseMemObject(buffer));
  expect_calls(1);
}

CASE(callback_order, RULE(opencl_memory_references),
     "Callbacks run once each, newest first, with their buffer and data") {
  cl_mem buffer = noted_buffer(64);
  for (uintptr_t i = 1; i < CALLBACKS; ++i)
    CL_OK(CL->clSetMemObjectDestructorCallback(buffer, note, (void *)i));
  EXPECT_CL(CL_INVALID_VALUE, CL->clSetMemObjectDestructorCallback(buffer, NULL, NULL));
  EXPECT_EQ(notes.calls, 0);
  CL_OK(CL->clReleaseMemObject(buffer));
  expect_calls(CALLBACKS);
  for (size_t i = 0; i < CALLBACKS; ++i) {
    EXPECT_EQ(notes.order[i], CALLBACKS - 1 - i);
    EXPECT(notes.buffers[i] == buffer);
  }
}

CASE(after_last_use, RULE(opencl_destructor_sees_data),
     "A callback finds the bytes that the buffer's last read delivered") {
  t_queue owner = t_queue_with(T_IN_ORDER);
  cl_command_queue queue = t_native_queue(owner);
  cl_mem buffer = noted_buffer(SIZE);
  uint8_t *host = t_scratch(1), value = 0;
  notes.watched = host;
  while (++value <= 8)
    CL_OK(CL->clEnqueueFillBuffer(queue, buffer, &value, 1, 0, SIZE, UNORDERED));
  CL_OK(CL->clEnqueueReadBuffer(queue, buffer, CL_FALSE, SIZE - 1, 1, host, UNORDERED));
  CL_OK(CL->clReleaseMemObject(buffer));
  t_finish(owner);
  t_release(owner);
  expect_calls(1);
  EXPECT_EQ(notes.seen, 8);
}

CASE(after_sub_buffers, RULE(opencl_memory_references),
     "A parent goes only after its last sub-buffer") {
  cl_mem parent = noted_buffer(64), parts[2];
  for (size_t i = 0; i < T_COUNT(parts); ++i) {
    cl_int code = CL_INVALID_VALUE;
    parts[i] = sub_buffer_of(parent, 0, 0, 8 + i, &code);
    CL_OK(code);
  }
  CL_OK(CL->clReleaseMemObject(parent));
  CL_OK(CL->clReleaseMemObject(parts[0]));
  EXPECT_EQ(notes.calls, 0);
  CL_OK(CL->clReleaseMemObject(parts[1]));
  expect_calls(1);
}
