// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The listed errors of the calls that make, build and link programs, and that set up kernels.
#include "opencl_memory.h"
#include "opencl_stages.h"

CASE(creation, RULE(program_binary), "Each invalid binary gives its code and no program") {
  cl_context context = the_context();
  cl_device_id device = the_device(), none = NULL;
  binary good = saved(built(program_from(TINY_SOURCE), "-D VALUE=1001"));
  const unsigned char *bytes = good.bytes, *no_bytes = NULL;
#define WRONG_BINARY(condition, codes, ...)                                                        \
  MAKES_NOTHING(condition, OR(codes), clCreateProgramWithBinary, context, __VA_ARGS__, NULL)
  WRONG_BINARY("no count", CL_INVALID_VALUE, 0, &device, &good.size, &bytes)
  WRONG_BINARY("no devices", CL_INVALID_VALUE, 1, NULL, &good.size, &bytes)
  WRONG_BINARY("a null device", CL_INVALID_DEVICE, 1, &none, &good.size, &bytes)
  WRONG_BINARY("no sizes", CL_INVALID_VALUE, 1, &device, NULL, &bytes)
  WRONG_BINARY("no binaries", CL_INVALID_VALUE, 1, &device, &good.size, NULL)
  WRONG_BINARY("a null binary", CL_INVALID_VALUE, 1, &device, &good.size, &no_bytes)
  IN_ROW ("the status of an empty binary") {
    cl_int status = 1;
    REFUSAL(clCreateProgramWithBinary, context, 1, &device, &(size_t){0}, &bytes, &status);
    EXPECT_CL(CL_INVALID_VALUE, status);
  }
  IN_ROW ("the status of bytes that are no binary") {
    cl_int status = 1;
    const unsigned char *noise = memset(t_scratch(1000), 0x5a, 1000);
    own_program(CALL_STORING(clCreateProgramWithBinary, context, 1, &device, &(size_t){1000},
                             &noise, &status));
    EXPECT_CL(*stored_code(), status);
  }
  GIVES("a binary", CL_INVALID_OPERATION, clCompileProgram, loaded(good), 0, NULL, "", 0, NULL,
        NULL, NULL, NULL);
#define WRONG_BUILT_IN(condition, codes, ...)                                                      \
  MAKES_NOTHING(condition, OR(codes), clCreateProgramWithBuiltInKernels, context, __VA_ARGS__)
  WRONG_BUILT_IN("no count", CL_INVALID_VALUE, 0, &device, "no_such_kernel")
  WRONG_BUILT_IN("no devices", CL_INVALID_VALUE, 1, NULL, "no_such_kernel")
  WRONG_BUILT_IN("no names", CL_INVALID_VALUE, 1, &device, NULL)
  WRONG_BUILT_IN("an unknown name", CL_INVALID_VALUE, 1, &device, "no_such_kernel")
  WRONG_BUILT_IN("a null device", OR(CL_INVALID_DEVICE, CL_INVALID_VALUE), 1, &none,
                 "no_such_kernel")
}

CASE(compiling, RULE(compile_and_link), "Each invalid compilation or build gives its code") {
  cl_device_id device = the_device(), none = NULL;
  cl_program header = program_from("\n"), used = built(program_from(TINY_SOURCE), NULL);
  const char *name = "header.h";
#define WRONG_COMPILE(condition, codes, ...)                                                       \
  GIVES(condition, OR(codes), clCompileProgram, program_from(TINY_SOURCE), __VA_ARGS__)
  WRONG_COMPILE("no devices", CL_INVALID_VALUE, 1, NULL, "", 0, NULL, NULL, NULL, NULL);
  WRONG_COMPILE("no count", CL_INVALID_VALUE, 0, &device, "", 0, NULL, NULL, NULL, NULL);
  WRONG_COMPILE("a null device", CL_INVALID_DEVICE, 1, &none, "", 0, NULL, NULL, NULL, NULL);
  WRONG_COMPILE("data for no callback", CL_INVALID_VALUE, 0, NULL, "", 0, NULL, NULL, NULL, &name);
  WRONG_COMPILE("no headers", CL_INVALID_VALUE, 0, NULL, "", 1, NULL, &name, NULL, NULL);
  WRONG_COMPILE("no header names", CL_INVALID_VALUE, 0, NULL, "", 1, &header, NULL, NULL, NULL);
  WRONG_COMPILE("no header count", CL_INVALID_VALUE, 0, NULL, "", 0, &header, &name, NULL, NULL);
  GIVES("a null device", CL_INVALID_DEVICE, clBuildProgram, program_from(TINY_SOURCE), 1, &none, "",
        NULL, NULL);
  char room[64];
  GIVES("a null device", CL_INVALID_DEVICE, clGetProgramBuildInfo, used, NULL,
        CL_PROGRAM_BUILD_STATUS, sizeof room, room, NULL);
  GIVES("no room", CL_INVALID_VALUE, clCreateKernelsInProgram, used, 0, (cl_kernel[1]){0}, NULL);
  IN_ROW ("a program with a kernel") {
    cl_kernel kernel = kernel_of(used, "tiny");
    EXPECT_CL(CL_INVALID_OPERATION, compile(used, ""));
    EXPECT_TEXT(TEXT(KERNEL, kernel, CL_KERNEL_FUNCTION_NAME), "tiny");
  }
  IN_ROW ("a program with a clone alone") {
    require_version(21);
    cl_program program = built(program_from(TINY_SOURCE), NULL);
    cl_kernel first = MAKE(clCreateKernel, program, "tiny");
    own_kernel(MAKE(clCloneKernel, first));
    release_kernel(first);
    EXPECT_CL(CL_INVALID_OPERATION, build(program, NULL));
  }
}

typedef struct link_notice {
  sem_t *given;
  cl_program program;
} link_notice;

static void CL_CALLBACK note_link(cl_program program, void *data) {
  link_notice *seen = data;
  seen->program = program;
  sem_post(seen->given);
}

static void expect_failed_link(const char *row, cl_uint count, const cl_program *parts) {
  ROW_OR(return, "%s", row);
  cl_program program = own_program(
      CALL_STORING(clLinkProgram, the_context(), 0, NULL, "", count, parts, NULL, NULL));
  if (!EXPECT_CL(CL_LINK_PROGRAM_FAILURE, *stored_code()) ||
      !EXPECT_THAT(program != NULL, "expected a program, to ask for its log"))
    return;
  EXPECT_EQ(status_of(program), CL_BUILD_ERROR);
  EXPECT_GT(strlen(TEXT(BUILD, program, CL_PROGRAM_BUILD_LOG)), 0);
  EXPECT_CL_AMONG(REFUSAL(clCreateKernel, program, "tiny"), CL_INVALID_PROGRAM_EXECUTABLE,
                  CL_INVALID_KERNEL_NAME);
}

CASE(linking, RULE(compile_and_link),
     "A link that fails gives a program with its log, and one that cannot begin gives none") {
  cl_context context = the_context();
  cl_device_id device = the_device(), none = NULL;
  cl_program parts[] = {object_of(CALLER, "-w"), object_of(CALLEE, ""), object_of(CALLEE, "")};
#define WRONG_LINK(condition, codes, ...)                                                          \
  MAKES_NOTHING(condition, OR(codes), clLinkProgram, context, __VA_ARGS__)
#define WITH(program) 0, NULL, "", 2, ((cl_program[]){parts[0], program}), NULL, NULL
  WRONG_LINK("no devices", CL_INVALID_VALUE, 1, NULL, "", 2, parts, NULL, NULL)
  WRONG_LINK("no count of devices", CL_INVALID_VALUE, 0, &device, "", 2, parts, NULL, NULL)
  WRONG_LINK("a null device", CL_INVALID_DEVICE, 1, &none, "", 2, parts, NULL, NULL)
  WRONG_LINK("no programs", CL_INVALID_VALUE, 0, NULL, "", 2, NULL, NULL, NULL)
  WRONG_LINK("no count of programs", CL_INVALID_VALUE, 0, NULL, "", 0, parts, NULL, NULL)
  WRONG_LINK("data for no callback", CL_INVALID_VALUE, 0, NULL, "", 2, parts, NULL, parts)
  WRONG_LINK("a null program", CL_INVALID_PROGRAM, WITH(NULL))
  WRONG_LINK("a source", CL_INVALID_OPERATION, WITH(program_from(CALLEE)))
  WRONG_LINK("an executable", CL_INVALID_OPERATION, WITH(built(program_from(TINY_SOURCE), NULL)))
  cl_program broken = program_from("not OpenCL C");
  ASSERT(compile(broken, "") != CL_SUCCESS);
  WRONG_LINK("a failed object", CL_INVALID_OPERATION, WITH(broken))
  expect_failed_link("a function that is nowhere", 1, parts);
  expect_failed_link("a function that is there twice", 3, parts);
  IN_ROW ("the callback") {
    link_notice *seen = T_SCRATCH(link_notice, 1);
    seen->given = new_signal();
    cl_program whole =
        own_program(MAKE(clLinkProgram, context, 1, &device, "", 2, parts, note_link, seen));
    await(seen->given);
    EXPECT(seen->program == whole);
    GIVES("a linked program", CL_INVALID_OPERATION, clBuildProgram, whole, 0, NULL, "", NULL, NULL);
  }
}

CASE(arguments, RULE(argument_errors), "Each invalid SVM argument or setting gives its code") {
  cl_command_queue queue = in_order_queue();
  void *svm = svm_with(queue, CL_MEM_READ_WRITE, 64, 1);
  cl_kernel kernel = kernel_of(shared_program(), "spaces");
  const cl_bool no = CL_FALSE, yes = CL_TRUE;
  enum {
    POINTERS = CL_KERNEL_EXEC_INFO_SVM_PTRS,
    SYSTEM = CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM
  };
#define NO_POINTER OR(CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX)
  GIVES("past the last", CL_INVALID_ARG_INDEX, clSetKernelArgSVMPointer, kernel, 4, svm);
  GIVES("for local memory", NO_POINTER, clSetKernelArgSVMPointer, kernel, 2, svm);
  GIVES("for a number", NO_POINTER, clSetKernelArgSVMPointer, kernel, 3, svm);
  ACCEPTS("for constant memory", clSetKernelArgSVMPointer, kernel, 1, svm);
  GIVES("an unknown name", CL_INVALID_VALUE, clSetKernelExecInfo, kernel, NO_SUCH_NAME, 4, &no);
  GIVES("no pointers", CL_INVALID_VALUE, clSetKernelExecInfo, kernel, POINTERS, sizeof svm, NULL);
  GIVES("part of a pointer", CL_INVALID_VALUE, clSetKernelExecInfo, kernel, POINTERS, 3, &svm);
  GIVES("no flag", CL_INVALID_VALUE, clSetKernelExecInfo, kernel, SYSTEM, sizeof no, NULL);
  GIVES("part of a flag", CL_INVALID_VALUE, clSetKernelExecInfo, kernel, SYSTEM, 1, &no);
  // OpenCL 5.9.2 says to give an empty set so, and also lists an error for any null value.
  GIVES("an empty set", OR(CL_SUCCESS, CL_INVALID_VALUE), clSetKernelExecInfo, kernel, POINTERS, 0,
        NULL);
  ACCEPTS("no system memory", clSetKernelExecInfo, kernel, SYSTEM, sizeof no, &no);
  bool has_system = svm_capabilities() & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
  GIVES("system memory", has_system ? CL_SUCCESS : CL_INVALID_OPERATION, clSetKernelExecInfo,
        kernel, SYSTEM, sizeof yes, &yes);
}

CASE(required_group, RULE(launch_errors),
     "A kernel with a required group size is refused any other") {
  cl_kernel sized = kernel_of(shared_program(), "pair_sized");
  bind_buffer(sized, 0, sizeof(int));
  cl_command_queue queue = in_order_queue();
#define WRONG_GROUP(condition, dims, local)                                                        \
  GIVES(condition, CL_INVALID_WORK_GROUP_SIZE, clEnqueueNDRangeKernel, queue, sized, dims, NULL,   \
        XYZ(6, 6, 6), local, UNORDERED)
  WRONG_GROUP("the sizes swapped", 2, XYZ(3, 2, 1));
  WRONG_GROUP("a third size", 3, XYZ(2, 3, 2));
  WRONG_GROUP("only the first size", 1, XYZ(2, 3, 1));
  GIVES("a task", CL_INVALID_WORK_GROUP_SIZE, clEnqueueTask, queue, sized, UNORDERED);
}

typedef struct native_arguments {
  int number;
  int *first, *none, *second;
} native_arguments;

static void CL_CALLBACK add_natively(void *data) {
  const native_arguments *given = data;
  if (given && given->first && given->second && !given->none)
    given->second[1] = given->first[0] + given->number;
}

static void CL_CALLBACK do_nothing(void *data) { (void)data; }

CASE(native_kernels, RULE(launch_errors),
     "A native kernel gets a copy of its arguments with its buffers' addresses, or is refused") {
  cl_command_queue queue = in_order_queue();
  t_mem from = t_array(T_BUFFER, int, 2), to = t_array(T_BUFFER, int, 2);
  t_write(from, (int[]){30, 0});
  t_write(to, (int[]){0, 0});
  cl_mem list[] = {t_native_buffer(from), t_native_buffer(to), NULL};
  native_arguments *given = T_SCRATCH(native_arguments, 1);
  const void *places[] = {&given->first, &given->second, &given->none};
#define NATIVE(condition, codes, function, ...)                                                    \
  GIVES(condition, OR(codes), clEnqueueNativeKernel, queue, function, __VA_ARGS__, UNORDERED)
  if (!(OF_DEVICE(cl_bitfield, EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL)) {
    NATIVE("no capability", CL_INVALID_OPERATION, do_nothing, NULL, 0, 0, NULL, NULL);
    return;
  }
  const size_t size = sizeof *given;
  NATIVE("no function", CL_INVALID_VALUE, NULL, given, size, 0, NULL, NULL);
  NATIVE("a size and no arguments", CL_INVALID_VALUE, do_nothing, NULL, size, 0, NULL, NULL);
  NATIVE("buffers and no arguments", CL_INVALID_VALUE, do_nothing, NULL, 0, 1, list, places);
  NATIVE("arguments and no size", CL_INVALID_VALUE, do_nothing, given, 0, 0, NULL, NULL);
  NATIVE("no buffers", CL_INVALID_VALUE, do_nothing, given, size, 1, NULL, places);
  NATIVE("no places", CL_INVALID_VALUE, do_nothing, given, size, 1, list, NULL);
  NATIVE("buffers and no count", CL_INVALID_VALUE, do_nothing, given, size, 0, list, NULL);
  NATIVE("places and no count", CL_INVALID_VALUE, do_nothing, given, size, 0, NULL, places);
  NATIVE("an image", CL_INVALID_MEM_OBJECT, do_nothing, given, size, 1,
         (cl_mem[]){small_image(the_context())}, places);
  NATIVE("no arguments at all", CL_SUCCESS, do_nothing, NULL, 0, 0, NULL, NULL);
  for (cl_uint count = 2; count <= 3; ++count) {
    ROW("%s", count == 2 ? "two buffers" : "two buffers and a null one");
    *given = (native_arguments){count, (int *)list[0], NULL, (int *)list[1]};
    t_gate gate = t_gate_closed();
    cl_event held = t_native_event(gate.event);
    cl_int code = CL->clEnqueueNativeKernel(queue, add_natively, given, size, count, list, places,
                                            1, &held, NULL);
    *given = (native_arguments){0};
    t_gate_open(gate);
    CL_OK(CL->clFinish(queue));
    if (EXPECT_CL(CL_SUCCESS, code))
      EXPECT_EQ(t_element(to, int, 1), 30 + count);
  }
}
