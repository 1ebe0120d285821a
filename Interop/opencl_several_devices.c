// REQUIRES: opencl && direct
// RUN: %{build} %if pocl && cpu %{ -DTWO_POCL_DEVICES %} -o %t.out
// RUN: %{run} %t.out
//
// Contexts, programs and buffers of two devices of one platform. PoCL is asked for its CPU twice,
// unless the user has chosen its devices.
#include "opencl_answers.h"
#include "opencl_memory.h"
#include "opencl_stages.h"

#ifdef TWO_POCL_DEVICES
__attribute__((constructor)) static void choose_devices(void) {
  setenv("POCL_DEVICES", "pthread pthread", 0);
}
#endif

typedef struct pair {
  cl_device_id devices[2]; // The second is the device under test.
  cl_context context;
  cl_command_queue queues[2];
} pair;

static pair new_pair(void) {
  cl_device_id listed[2];
  cl_uint count = 0;
  CL_OK(CL->clGetDeviceIDs(the_platform(), OF_DEVICE(cl_device_type, TYPE), 2, listed, &count));
  if (count < 2)
    t_skip("the platform has one device of this type");
  pair made = {.devices = {listed[listed[0] == the_device()], the_device()}};
  made.context = own_context(MAKE(clCreateContext, NULL, 2, made.devices, NULL, NULL));
  for (int i = 0; i < 2; ++i)
    made.queues[i] = queue_in(made.context, made.devices[i], 0);
  return made;
}

static cl_program source_in(cl_context context, const char *source) {
  return own_program(MAKE(clCreateProgramWithSource, context, 1, &source, NULL));
}

static cl_program built_for(cl_program program, cl_device_id device, const char *options) {
  CL_OK(CL->clBuildProgram(program, 1, &device, options, NULL, NULL));
  return program;
}

// What `tiny` stores on this queue, or the code with which it is refused.
static int value_on(const pair *two, int which, cl_program program) {
  t_scope scope = t_scope_begin();
  cl_mem out = buffer_in(two->context, 0, sizeof(int));
  cl_kernel kernel = kernel_of(program, "tiny");
  SET(kernel, 0, cl_mem, out);
  int value = CL->clEnqueueNDRangeKernel(two->queues[which], kernel, 1, NULL, XYZ(1, 1, 1),
                                         XYZ(1, 1, 1), UNORDERED);
  if (value == CL_SUCCESS)
    CL_OK(CL->clEnqueueReadBuffer(two->queues[which], out, CL_TRUE, 0, sizeof value, &value,
                                  UNORDERED));
  t_scope_end(scope);
  return value;
}

static cl_int of_build(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return CL->clGetProgramBuildInfo(it->object, (cl_device_id)it->input, name, room, value, size);
}

// Where the device lies in the program's list.
static size_t place_of(cl_program program, cl_device_id device) {
  return ANSWER(cl_device_id, PROGRAM, program, CL_PROGRAM_DEVICES) != device;
}

// The binary of each of two devices, in the program's order.
static void save_both(cl_program program, size_t *sizes, unsigned char **bytes) {
  ASSERT(EXPECT_EQ(answer_size(PROGRAM, program, CL_PROGRAM_BINARY_SIZES), 2 * sizeof *sizes));
  CL_OK(ask(PROGRAM, program, CL_PROGRAM_BINARY_SIZES, 2 * sizeof *sizes, sizes, NULL));
  for (int i = 0; i < 2; ++i)
    bytes[i] = t_scratch(sizes[i] + 1);
  CL_OK(ask(PROGRAM, program, CL_PROGRAM_BINARIES, 2 * sizeof *bytes, bytes, NULL));
}

CASE(built_for_one, RULE(opencl_several_devices),
     "A program that is built for one of its two devices has a binary, a status and a launch there "
     "alone") {
  pair two = new_pair();
  cl_program program =
      built_for(source_in(two.context, TINY_SOURCE), two.devices[1], "-D VALUE=1001");
  about it = {.state = "the program", PROGRAM, program};
  IS(it, CL_PROGRAM_NUM_DEVICES, cl_uint, 2);
  IN_ROW ("the binaries") {
    size_t sizes[2];
    save_both(program, sizes, (unsigned char *[2]){0});
    EXPECT_EQ(sizes[place_of(program, two.devices[0])], 0);
    EXPECT_GT(sizes[place_of(program, two.devices[1])], 0);
  }
  for (int i = 0; i < 2; ++i) {
    about on = {
        i ? "the built device" : "the other device", BUILD, program, of_build, two.devices[i], 0};
    IS(on, CL_PROGRAM_BUILD_STATUS, cl_build_status, i ? CL_BUILD_SUCCESS : CL_BUILD_NONE);
    IS_TEXT(on, CL_PROGRAM_BUILD_OPTIONS, i ? "-D VALUE=1001" : "");
    IS(on, CL_PROGRAM_BINARY_TYPE, cl_uint,
       i ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE : CL_PROGRAM_BINARY_TYPE_NONE);
    IN_ROW ("a launch on %s", on.state)
      EXPECT_EQ(value_on(&two, i, program), i ? 1001 : CL_INVALID_PROGRAM_EXECUTABLE);
  }
}

CASE(built_for_each, RULE(opencl_several_devices),
     "A program that is built for each device in turn keeps both executables") {
  pair two = new_pair();
  cl_program program = source_in(two.context, TINY_SOURCE);
  built_for(built_for(program, two.devices[0], ""), two.devices[1], "-D VALUE=1001");
  for (int i = 0; i < 2; ++i)
    IN_ROW ("the device built %s", i ? "last" : "first")
      EXPECT_EQ(value_on(&two, i, program), i ? 1001 : 42);
}

CASE(built_for_both, RULE(opencl_several_devices),
     "A program that is built, linked or loaded for two devices runs on each") {
  pair two = new_pair();
  cl_program program = built(source_in(two.context, TINY_SOURCE), "-D VALUE=1001");
  size_t sizes[2];
  unsigned char *bytes[2];
  save_both(program, sizes, bytes);
  cl_int statuses[] = {1, 1};
  cl_program copy = own_program(MAKE(clCreateProgramWithBinary, two.context, 2,
                                     answer(PROGRAM, program, CL_PROGRAM_DEVICES), sizes,
                                     (const unsigned char **)bytes, statuses));
  built(copy, NULL);
  for (int i = 0; i < 2; ++i) {
    ROW("device %d", i);
    EXPECT_CL(CL_SUCCESS, statuses[i]);
    EXPECT_EQ(value_on(&two, i, program), 1001);
    EXPECT_EQ(value_on(&two, i, copy), 1001);
  }
  GIVES("no device, of two", CL_INVALID_DEVICE, clGetKernelWorkGroupInfo,
        kernel_of(program, "tiny"), NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof *sizes, sizes, NULL);
  if (t_cl_device_version() >= 21)
    GIVES("no device, of two", OR(CL_INVALID_DEVICE, CL_INVALID_OPERATION), clGetKernelSubGroupInfo,
          kernel_of(program, "tiny"), NULL, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof *sizes,
          sizes, NULL);
  if (!t_thorough())
    return;
  cl_program parts[] = {source_in(two.context, CALLER), source_in(two.context, CALLEE)};
  CL_OK(compile(parts[0], "-w"));
  CL_OK(compile(parts[1], ""));
  cl_program whole =
      own_program(MAKE(clLinkProgram, two.context, 0, NULL, "", 2, parts, NULL, NULL));
  for (int i = 0; i < 2; ++i)
    IN_ROW ("linked, on device %d", i)
      EXPECT_EQ(value_on(&two, i, whole), 77);
}

CASE(outside_the_context, RULE(opencl_several_devices),
     "A context has each of its devices once, and its objects refuse any other") {
  pair two = new_pair();
  cl_device_id other = two.devices[0];
  const cl_device_id twice[] = {other, two.devices[1], other};
  about it = {.state = "a list with a device twice",
              CONTEXT,
              own_context(MAKE(clCreateContext, NULL, 3, twice, NULL, NULL))};
  IS(it, CL_CONTEXT_NUM_DEVICES, cl_uint, 2);
  cl_context context = the_context();
  cl_program program = built(program_from(TINY_SOURCE), "-D VALUE=1001"),
             object = object_of(CALLEE, "");
  binary good = saved(program);
  size_t room[8];
  MAKES_NOTHING("another device", CL_INVALID_DEVICE, clCreateCommandQueue, context, other, 0)
  MAKES_NOTHING("another device", CL_INVALID_DEVICE, clCreateProgramWithBinary, context, 1, &other,
                &good.size, (const unsigned char **)&good.bytes, NULL)
  MAKES_NOTHING("another device", CL_INVALID_DEVICE, clLinkProgram, context, 1, &other,
                "-create-library", 1, &object, NULL, NULL)
  GIVES("another device", CL_INVALID_DEVICE, clBuildProgram, program_from(TINY_SOURCE), 1, &other,
        "", NULL, NULL);
  GIVES("another device", CL_INVALID_DEVICE, clCompileProgram, program_from(CALLEE), 1, &other, "",
        0, NULL, NULL, NULL, NULL);
  GIVES("another device", CL_INVALID_DEVICE, clGetProgramBuildInfo, program, other,
        CL_PROGRAM_BUILD_STATUS, sizeof room, room, NULL);
  GIVES("another device", CL_INVALID_DEVICE, clGetKernelWorkGroupInfo, kernel_of(program, "tiny"),
        other, CL_KERNEL_WORK_GROUP_SIZE, sizeof room, room, NULL);
  GIVES("the log of another device", CL_INVALID_DEVICE, clGetProgramBuildInfo, program, other,
        CL_PROGRAM_BUILD_LOG, 0, NULL, room);
  if (t_cl_device_version() < 21)
    return;
  MAKES_NOTHING("another device", CL_INVALID_DEVICE, clCreateCommandQueueWithProperties, context,
                other, NULL)
  GIVES("another device", OR(CL_INVALID_DEVICE, CL_INVALID_OPERATION), clGetKernelSubGroupInfo,
        kernel_of(program, "tiny"), other, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof room, room,
        NULL);
}

CASE(buffer_moves, RULE(opencl_several_devices),
     "A buffer and its sub-buffer show each device what the other wrote, however they moved") {
  pair two = new_pair();
  static const char *const moves[] = {"by itself", "by a migration", "through the host",
                                      "by a map"};
  size_t unit = t_device()->buffer_alignment;
  for (size_t move = 0; move < T_COUNT(moves); ++move) {
    ROW("%s", moves[move]);
    cl_mem whole = buffer_in(two.context, move == 3 ? CL_MEM_ALLOC_HOST_PTR : 0, 2 * unit);
    cl_mem part = own_buffer(sub_buffer_of(whole, 0, unit, unit, stored_code()));
    uint8_t *seen = t_scratch(2 * unit);
    for (uint8_t turn = 0; turn < 4; ++turn) {
      cl_command_queue writer = two.queues[turn % 2], reader = two.queues[1 - turn % 2];
      cl_event written = NULL;
      CL_OK(CL->clEnqueueFillBuffer(writer, turn ? part : whole, &(uint8_t){1 + turn}, 1, 0,
                                    turn ? unit : 2 * unit, 0, NULL, &written));
      own_event(written);
      CL_OK(CL->clFlush(writer));
      CL_OK(CL->clEnqueueBarrierWithWaitList(reader, 1, &written, NULL));
      if (move == 1 || move == 2)
        CL_OK(CL->clEnqueueMigrateMemObjects(
            reader, 1, &whole, move == 2 ? CL_MIGRATE_MEM_OBJECT_HOST : 0, UNORDERED));
      if (move == 3)
        unmap_now(reader, whole, map_now(reader, whole, CL_MAP_WRITE, 0, 2 * unit));
      CL_OK(CL->clEnqueueReadBuffer(reader, whole, CL_TRUE, 0, 2 * unit, seen, UNORDERED));
      EXPECT_EACH(t_plain(seen, unit), uint8_t, 1);
      EXPECT_EACH(t_plain(seen + unit, unit), uint8_t, 1 + turn);
    }
  }
}
