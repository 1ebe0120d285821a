// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// A program before its build, after a good one and after a failed one.
#include "opencl_program.h"

#include <semaphore.h>

static void expect_no_executable(cl_program program) {
  cl_uint count = 0;
  size_t size = 0;
  EXPECT_CL_AMONG(REFUSAL(clCreateKernel, program, "tiny"), CL_INVALID_PROGRAM_EXECUTABLE,
                  CL_INVALID_KERNEL_NAME);
  EXPECT_CL(CL_INVALID_PROGRAM_EXECUTABLE, CL->clCreateKernelsInProgram(program, 0, NULL, &count));
  EXPECT_CL(CL_INVALID_PROGRAM_EXECUTABLE,
            ask(PROGRAM, program, CL_PROGRAM_NUM_KERNELS, sizeof size, &size, NULL));
}

CASE(never_built, RULE(program_queries),
     "A program that was never built has no status or kernels") {
  cl_program program = program_from(TINY_SOURCE);
  EXPECT_EQ(status_of(program), CL_BUILD_NONE);
  EXPECT_EQ(binary_type_of(program), CL_PROGRAM_BINARY_TYPE_NONE);
  EXPECT_TEXT(TEXT(BUILD, program, CL_PROGRAM_BUILD_OPTIONS), "");
  expect_no_executable(program);
}

// https://github.com/pocl/pocl/issues/1325
CASE(log_before_build, RULE(program_queries), "The log of a program never built is empty") {
  char log[64] = "untouched";
  cl_program program = program_from(TINY_SOURCE);
  if (EXPECT_CL(CL_SUCCESS, ask(BUILD, program, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL)))
    EXPECT_TEXT(log, "");
}

CASE(failed_build, RULE(build_errors), "A failed build says so, and has no kernels") {
  cl_program program = program_from(TINY_SOURCE);
  EXPECT_CL(CL_BUILD_PROGRAM_FAILURE, build(program, "-D VALUE=no_such_name"));
  EXPECT_EQ(status_of(program), CL_BUILD_ERROR);
  expect_no_executable(program);
}

CASE(failure_is_logged, RULE(build_log), "A failed build leaves a log") {
  cl_program program = program_from(TINY_SOURCE);
  ASSERT(build(program, "-D VALUE=no_such_name") != CL_SUCCESS);
  EXPECT_GT(strlen(TEXT(BUILD, program, CL_PROGRAM_BUILD_LOG)), 0);
}

CASE(build_after_failure, RULE(build_options), "A program that failed builds with better options") {
  cl_program program = program_from(TINY_SOURCE);
  ASSERT(build(program, "-D VALUE=no_such_name") != CL_SUCCESS);
  EXPECT_EQ(tiny_value(built(program, "-D VALUE=1001")), 1001);
  EXPECT_EQ(status_of(program), CL_BUILD_SUCCESS);
  EXPECT_EQ(binary_type_of(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

typedef struct notice {
  sem_t given;
  cl_device_id device;
  cl_program program;
  cl_build_status status;
} notice;

static void CL_CALLBACK notify(cl_program program, void *data) {
  notice *seen = data;
  seen->program = program;
  CL->clGetProgramBuildInfo(program, seen->device, CL_PROGRAM_BUILD_STATUS, sizeof seen->status,
                            &seen->status, NULL);
  sem_post(&seen->given);
}

static void expect_notice(const char *options, cl_build_status status) {
  cl_program program = program_from(TINY_SOURCE);
  notice *seen = T_SCRATCH(notice, 1);
  *seen = (notice){.device = the_device(), .status = CL_BUILD_NONE};
  sem_init(&seen->given, 0, 0);
  cl_int code = CL->clBuildProgram(program, 1, &seen->device, options, notify, seen);
  ASSERT(code == CL_SUCCESS || (code == CL_BUILD_PROGRAM_FAILURE && status == CL_BUILD_ERROR));
  while (sem_wait(&seen->given) != 0)
    continue;
  EXPECT(seen->program == program);
  EXPECT_EQ(seen->status, status);
  EXPECT_THAT(sem_trywait(&seen->given) != 0, "the callback ran twice");
}

CASE(callback_sees_outcome, RULE(build_callback),
     "The callback runs once for a good or a failed build, and sees its status") {
  expect_notice(NULL, CL_BUILD_SUCCESS);
  expect_notice("-D VALUE=no_such_name", CL_BUILD_ERROR);
}

CASE(invalid_builds, RULE(build_errors),
     "A build is refused with a wrong device list, or while the program has a kernel") {
  cl_program program = built(program_from(TINY_SOURCE), NULL);
  cl_device_id device = the_device();
  EXPECT_CL(CL_INVALID_VALUE, CL->clBuildProgram(program, 1, NULL, NULL, NULL, NULL));
  EXPECT_CL(CL_INVALID_VALUE, CL->clBuildProgram(program, 0, &device, NULL, NULL, NULL));
  EXPECT_CL(CL_INVALID_VALUE, CL->clBuildProgram(program, 0, NULL, NULL, NULL, &device));
  kernel_of(built(program, NULL), "tiny");
  EXPECT_CL(CL_INVALID_OPERATION, build(program, "-D VALUE=1001"));
}
