// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// What every clGet*Info call does with sizes.
#include "opencl_answers.h"
#include "opencl_program.h"

enum { VARIES = 0 };

// `expected` is the size of the answer's type, or VARIES for a string.
static void expect_convention(query kind, void *object, cl_uint name, size_t expected) {
  checked_answer(&(about){.kind = kind, object}, name, expected == VARIES ? STRING : FIXED,
                 expected);
}
#define CONVENTION(kind, object, name, size)                                                       \
  IN_ROW ("%s", #name)                                                                             \
  expect_convention(kind, object, name, size)

static void expect_unknown_refused(query kind, void *object) {
  ROW_OR(return, "a name that does not exist, in query %d", kind);
  char value[SLACK];
  EXPECT_CL(CL_INVALID_VALUE, ask(kind, object, 0x0fff, sizeof value, value, NULL));
}

CASE(platform_device_and_context, RULE(platform_query_sizes),
     "An answer has its type's size, fits exactly that, and is refused less") {
  cl_device_id device = the_device();
  cl_uint dims = ANSWER(cl_uint, DEVICE, device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  CONVENTION(PLATFORM, the_platform(), CL_PLATFORM_NAME, VARIES);
  CONVENTION(PLATFORM, the_platform(), CL_PLATFORM_VERSION, VARIES);
  CONVENTION(DEVICE, device, CL_DEVICE_PROFILE, VARIES);
  CONVENTION(DEVICE, device, CL_DEVICE_EXTENSIONS, VARIES);
  CONVENTION(DEVICE, device, CL_DEVICE_TYPE, sizeof(cl_device_type));
  CONVENTION(DEVICE, device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint));
  CONVENTION(DEVICE, device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong));
  CONVENTION(DEVICE, device, CL_DEVICE_MAX_WORK_ITEM_SIZES, dims * sizeof(size_t));
  CONVENTION(CONTEXT, the_context(), CL_CONTEXT_NUM_DEVICES, sizeof(cl_uint));
  CONVENTION(CONTEXT, the_context(), CL_CONTEXT_DEVICES, sizeof(cl_device_id));
  expect_unknown_refused(PLATFORM, the_platform());
  expect_unknown_refused(DEVICE, device);
  expect_unknown_refused(CONTEXT, the_context());
}

CASE(queue_memory_and_event, RULE(runtime_query_sizes),
     "Answers about queues, buffers and events keep to their sizes", NEEDS(T_PROFILING)) {
  t_queue queue = t_queue_with(T_IN_ORDER | T_PROFILED);
  t_mem buffer = t_array(T_BUFFER, int, 4);
  t_event filled = t_fill(queue, buffer, int, 1, NOW);
  t_wait(filled);
  void *objects[] = {[QUEUE] = t_native_queue(queue),
                     [MEMORY] = t_native_buffer(buffer),
                     [EVENT] = t_native_event(filled),
                     [PROFILE] = t_native_event(filled)};
  CONVENTION(QUEUE, objects[QUEUE], CL_QUEUE_PROPERTIES, sizeof(cl_bitfield));
  CONVENTION(QUEUE, objects[QUEUE], CL_QUEUE_CONTEXT, sizeof(cl_context));
  CONVENTION(MEMORY, objects[MEMORY], CL_MEM_SIZE, sizeof(size_t));
  CONVENTION(MEMORY, objects[MEMORY], CL_MEM_TYPE, sizeof(cl_mem_object_type));
  CONVENTION(EVENT, objects[EVENT], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(cl_int));
  CONVENTION(EVENT, objects[EVENT], CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue));
  CONVENTION(PROFILE, objects[PROFILE], CL_PROFILING_COMMAND_END, sizeof(cl_ulong));
  for (query kind = QUEUE; kind <= PROFILE; ++kind)
    expect_unknown_refused(kind, objects[kind]);
}

CASE(program_and_kernel, RULE(program_query_sizes),
     "Answers about programs and kernels keep to their sizes") {
  cl_program program = shared_program();
  cl_kernel kernel = kernel_of(program, "spaces");
  CONVENTION(PROGRAM, program, CL_PROGRAM_SOURCE, VARIES);
  CONVENTION(PROGRAM, program, CL_PROGRAM_KERNEL_NAMES, VARIES);
  CONVENTION(PROGRAM, program, CL_PROGRAM_NUM_KERNELS, sizeof(size_t));
  CONVENTION(PROGRAM, program, CL_PROGRAM_DEVICES, sizeof(cl_device_id));
  CONVENTION(BUILD, program, CL_PROGRAM_BUILD_OPTIONS, VARIES);
  CONVENTION(BUILD, program, CL_PROGRAM_BUILD_STATUS, sizeof(cl_build_status));
  CONVENTION(KERNEL, kernel, CL_KERNEL_FUNCTION_NAME, VARIES);
  CONVENTION(KERNEL, kernel, CL_KERNEL_NUM_ARGS, sizeof(cl_uint));
  CONVENTION(GROUP, kernel, CL_KERNEL_WORK_GROUP_SIZE, sizeof(size_t));
  CONVENTION(GROUP, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof(size_t));
  CONVENTION(GROUP, kernel, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof(cl_ulong));
  CONVENTION(FIRST_ARGUMENT, kernel, CL_KERNEL_ARG_NAME, VARIES);
  CONVENTION(FIRST_ARGUMENT, kernel, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof(cl_bitfield));
  for (query kind = PROGRAM; kind <= FIRST_ARGUMENT; ++kind)
    expect_unknown_refused(kind, kind < KERNEL ? (void *)program : kernel);
}
