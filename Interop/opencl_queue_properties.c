// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Both calls that create a queue: what the queue then reports, and that it behaves so.
#include "opencl_query.h"

enum {
  OUT_OF_ORDER = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
  PROFILED = CL_QUEUE_PROFILING_ENABLE
};

static t_queue keep(cl_command_queue native, cl_int code) {
  CL_OK(code);
  t_queue queue = t_adopt_queue(native);
  CL_OK(t_opencl()->clReleaseCommandQueue(native));
  return queue;
}

static t_queue from_bits(cl_bitfield bits) {
  cl_int code = CL_SUCCESS;
  cl_command_queue native = t_opencl()->clCreateCommandQueue(t_native_context(t_context_current()),
                                                             t_native_device(), bits, &code);
  return keep(native, code);
}

static t_queue from_list(const cl_queue_properties *list) {
  if (t_cl_device_version() < 20)
    t_skip("property lists came with OpenCL 2.0");
  cl_int code = CL_SUCCESS;
  cl_command_queue native = t_opencl()->clCreateCommandQueueWithProperties(
      t_native_context(t_context_current()), t_native_device(), list, &code);
  return keep(native, code);
}

// Every answer that is asked for here fits in one word.
static uint64_t info(t_queue queue, cl_command_queue_info name) {
  uint64_t value = 0;
  CL_OK(t_opencl()->clGetCommandQueueInfo(t_native_queue(queue), name, sizeof value, &value, NULL));
  return value;
}

static void expect_properties(t_queue queue, cl_bitfield bits) {
  ROW_OR(return, "properties %#x", (unsigned)bits);
  EXPECT_EQ(info(queue, CL_QUEUE_PROPERTIES), bits);
  EXPECT_EQ(info(queue, CL_QUEUE_CONTEXT), (uintptr_t)t_native_context(t_context_current()));
  EXPECT_EQ(info(queue, CL_QUEUE_DEVICE), (uintptr_t)t_native_device());
  EXPECT_GE(info(queue, CL_QUEUE_REFERENCE_COUNT), 1);

  t_mem first = t_array(T_BUFFER, int, 1), second = t_array(T_BUFFER, int, 1);
  t_gate gate = t_gate_closed();
  t_fill(queue, first, int, 1, AFTER(gate.event));
  t_event later = t_fill(queue, second, int, 2, NOW);
  if (!(bits & OUT_OF_ORDER))
    EXPECT_HELD(later);
  t_gate_open(gate);
  t_finish(queue);
  EXPECT_EQ(TRY(t_event_times(later)) == T_OK, (bits & PROFILED) != 0);
}

static bool supported(cl_bitfield bits) { return !(bits & OUT_OF_ORDER) || t_has(T_OUT_OF_ORDER); }

CASE(by_bits, RULE(opencl_queue), "A queue made from a bit-field has those properties") {
  for (cl_bitfield bits = 0; bits <= (OUT_OF_ORDER | PROFILED); ++bits)
    if (supported(bits))
      expect_properties(from_bits(bits), bits);
}

CASE(by_list, RULE(opencl_queue), "A queue made from a list has its properties, or the defaults") {
  expect_properties(from_list(NULL), 0);
  expect_properties(from_list((cl_queue_properties[]){0}), 0);
  for (cl_bitfield bits = 0; bits <= (OUT_OF_ORDER | PROFILED); ++bits)
    if (supported(bits))
      expect_properties(from_list((cl_queue_properties[]){CL_QUEUE_PROPERTIES, bits, 0}), bits);
}

static size_t list_of(t_queue queue, cl_queue_properties list[8]) {
  size_t size = SIZE_MAX;
  CL_OK(t_opencl()->clGetCommandQueueInfo(t_native_queue(queue), CL_QUEUE_PROPERTIES_ARRAY,
                                          8 * sizeof list[0], list, &size));
  return size;
}

CASE(list_is_kept, RULE(opencl_queue), "A queue returns the list that it was made from, if any") {
  if (t_cl_device_version() < 30)
    t_skip("the query came with OpenCL 3.0");
  const cl_queue_properties given[] = {CL_QUEUE_PROPERTIES, PROFILED, 0};
  cl_queue_properties list[8] = {1, 1, 1};
  EXPECT_EQ(list_of(from_list(memcpy(t_scratch(sizeof given), given, sizeof given)), list),
            sizeof given);
  EXPECT_ARRAY(t_plain(list, sizeof given), uint64_t, given);
  EXPECT_EQ(list_of(from_list(NULL), list), 0);
  EXPECT_EQ(list_of(from_bits(PROFILED), list), 0);
}

CASE(invalid, RULE(opencl_queue), "A property or a query that does not exist is refused") {
  const t_opencl_api *cl = t_opencl();
  cl_context context = t_native_context(t_context_current());
  cl_command_queue queue = t_native_queue(t_queue_new());
  uint64_t value = 0;
  EXPECT_CL(CL_INVALID_VALUE, cl->clGetCommandQueueInfo(queue, CL_MEM_SIZE, 8, &value, NULL));
  EXPECT_CL(CL_INVALID_VALUE,
            cl->clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, 7, &value, NULL));
  // The driver may know the bit from an extension, and find it valid but not supported.
  t_row("an unknown bit");
  EXPECT_CL_AMONG(REFUSAL(clCreateCommandQueue, context, t_native_device(), (cl_bitfield)1 << 20),
                  CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES);
  if (t_cl_device_version() < 20)
    return;
  t_row("an unknown name");
  const cl_queue_properties unknown[] = {CL_MEM_SIZE, 1, 0};
  EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateCommandQueueWithProperties, context, t_native_device(),
                  unknown);
}
