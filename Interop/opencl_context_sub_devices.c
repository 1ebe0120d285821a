// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Partitioning a device, and a context of several devices.
#include "opencl_program.h"

typedef cl_device_partition_property property;

static cl_uint units_if_it_splits(property scheme) {
  cl_uint units = t_device()->compute_units;
  cl_uint most = ANSWER(cl_uint, DEVICE, the_device(), CL_DEVICE_PARTITION_MAX_SUB_DEVICES);
  for (const property *has = answer(DEVICE, the_device(), CL_DEVICE_PARTITION_PROPERTIES); *has;)
    if (*has++ == scheme && most >= 2 && units >= 2)
      return units;
  t_skip("the device cannot be partitioned this way");
}

static cl_device_id *split(const property *scheme, cl_uint expected) {
  cl_uint count = 0;
  CL_OK(CL->clCreateSubDevices(the_device(), scheme, 0, NULL, &count));
  ASSERT(EXPECT_EQ(count, expected));
  cl_device_id *parts = T_SCRATCH(cl_device_id, count);
  CL_OK(CL->clCreateSubDevices(the_device(), scheme, count, parts, NULL));
  for (cl_uint i = 0; i < count; ++i) {
    own_device(parts[i]);
    EXPECT(ANSWER(cl_device_id, DEVICE, parts[i], CL_DEVICE_PARENT_DEVICE) == the_device());
    EXPECT_EQ(ANSWER(property, DEVICE, parts[i], CL_DEVICE_PARTITION_TYPE), scheme[0]);
  }
  return parts;
}

static cl_device_id *halves(void) {
  cl_uint units = units_if_it_splits(CL_DEVICE_PARTITION_EQUALLY);
  return split((property[]){CL_DEVICE_PARTITION_EQUALLY, units / 2, 0}, units / (units / 2));
}

static cl_uint units_of(cl_device_id device) {
  return ANSWER(cl_uint, DEVICE, device, CL_DEVICE_MAX_COMPUTE_UNITS);
}

CASE(equal_parts, RULE(sub_devices), "Equal parts have the units asked for, and count references") {
  cl_device_id *parts = halves();
  cl_uint half = units_of(the_device()) / 2;
  EXPECT_EQ(units_of(parts[0]), half);
  EXPECT_EQ(units_of(parts[1]), half);
  cl_uint before = ANSWER(cl_uint, DEVICE, parts[0], CL_DEVICE_REFERENCE_COUNT);
  CL_OK(CL->clRetainDevice(parts[0]));
  EXPECT_EQ(ANSWER(cl_uint, DEVICE, own_device(parts[0]), CL_DEVICE_REFERENCE_COUNT), before + 1);
}

CASE(counted_parts, RULE(sub_devices), "Counted parts have their own units") {
  cl_uint units = units_if_it_splits(CL_DEVICE_PARTITION_BY_COUNTS);
  cl_device_id *parts = split((property[]){CL_DEVICE_PARTITION_BY_COUNTS, 1, units - 1, 0, 0}, 2);
  EXPECT_EQ(units_of(parts[0]), 1);
  EXPECT_EQ(units_of(parts[1]), units - 1);
}

CASE(invalid_partitions, RULE(sub_devices),
     "A partition is refused with too little room for its parts, or more units than exist") {
  cl_uint units = units_if_it_splits(CL_DEVICE_PARTITION_BY_COUNTS), count = 0;
  const property two[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  const property too_many[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, units, 0, 0};
  cl_device_id parts[2] = {NULL};
  t_row("too little room");
  EXPECT_CL(CL_INVALID_VALUE, CL->clCreateSubDevices(the_device(), two, 1, parts, NULL));
  t_row("too many units");
  EXPECT_CL_AMONG(CL->clCreateSubDevices(the_device(), too_many, 0, NULL, &count),
                  CL_INVALID_DEVICE_PARTITION_COUNT, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED);
}

CASE(context_lists_parts, RULE(context_creation), "A context of two parts lists both") {
  cl_device_id *parts = halves();
  cl_context context = own_context(MAKE(clCreateContext, NULL, 2, parts, NULL, NULL));
  cl_uint devices = ANSWER(cl_uint, CONTEXT, context, CL_CONTEXT_NUM_DEVICES);
  if (!EXPECT_EQ(devices, 2))
    return;
  const cl_device_id *listed = answer(CONTEXT, context, CL_CONTEXT_DEVICES);
  bool swapped = listed[0] != parts[0];
  EXPECT(listed[swapped] == parts[0] && listed[!swapped] == parts[1]);
}

CASE(parts_share_a_context, RULE(sub_devices),
     "In a context of two parts, one reads what a kernel on the other wrote") {
  cl_device_id *parts = halves();
  cl_context context = own_context(MAKE(clCreateContext, NULL, 2, parts, NULL, NULL));
  const char *source = TINY_SOURCE;
  cl_program program = own_program(MAKE(clCreateProgramWithSource, context, 1, &source, NULL));
  cl_kernel kernel = kernel_of(built(program, NULL), "tiny");
  cl_command_queue queues[2];
  for (int i = 0; i < 2; ++i) {
    queues[i] = own_queue(MAKE(clCreateCommandQueue, context, parts[i], 0));
    EXPECT(ANSWER(cl_device_id, QUEUE, queues[i], CL_QUEUE_DEVICE) == parts[i]);
  }
  for (int writer = 0; writer < 2; ++writer) {
    int value = 0;
    cl_mem out =
        own_buffer(MAKE(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, sizeof value, &value));
    SET(kernel, 0, cl_mem, out);
    cl_event stored = NULL;
    CL_OK(CL->clEnqueueTask(queues[writer], kernel, 0, NULL, &stored));
    own_event(stored);
    CL_OK(CL->clFlush(queues[writer]));
    CL_OK(CL->clEnqueueReadBuffer(queues[!writer], out, CL_TRUE, 0, sizeof value, &value, 1,
                                  &stored, NULL));
    EXPECT_EQ(value, 42);
  }
}
