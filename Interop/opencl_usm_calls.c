// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// The queries and the listed errors of cl_intel_unified_shared_memory.
#include "opencl_answers.h"
#include "opencl_memory.h"
#include "opencl_program.h"

#define USM(name) ((name##_fn)extension_call(#name))
enum { HOST = CL_MEM_TYPE_HOST_INTEL, ON_DEVICE, SHARED, SIZE = 1000 };
static const char *const kinds[] = {"host", "device", "shared"};

static void free_usm(void *pointer) { CL_OK(USM(clMemBlockingFreeINTEL)(the_context(), pointer)); }

// Leaves its code in stored_code().
static char *allocate(cl_uint kind, cl_device_id device, const cl_properties *list, size_t size,
                      cl_uint alignment) {
  require_extension("cl_intel_unified_shared_memory");
  t_require(kind == HOST ? T_USM_HOST : kind == SHARED ? T_USM_SHARED : T_USM_DEVICE);
  *stored_code() = 1;
  clDeviceMemAllocINTEL_fn call =
      kind == SHARED ? USM(clSharedMemAllocINTEL) : USM(clDeviceMemAllocINTEL);
  void *made = kind == HOST
                   ? USM(clHostMemAllocINTEL)(the_context(), list, size, alignment, stored_code())
                   : call(the_context(), device, list, size, alignment, stored_code());
  if (made)
    t_defer(free_usm, made);
  return made;
}

static cl_int of_pointer(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return USM(clGetMemAllocInfoINTEL)(the_context(), it->object, name, room, value, size);
}

static void expect_allocation(const char *state, cl_uint kind, cl_device_id device,
                              cl_bitfield flags) {
  ROW_OR(return, "%s", state);
  const cl_properties list[] = {CL_MEM_ALLOC_FLAGS_INTEL, flags, 0};
  char *base = check_made("allocating", allocate(kind, device, flags ? list : NULL, SIZE, 0));
  for (size_t offset = 0; offset < SIZE; offset += SIZE - 1) {
    about it = {
        .state = offset ? "its last byte" : "its first byte", .object = base + offset, of_pointer};
    IS(it, CL_MEM_ALLOC_TYPE_INTEL, cl_uint, kind);
    IS(it, CL_MEM_ALLOC_BASE_PTR_INTEL, void *, base);
    IS(it, CL_MEM_ALLOC_SIZE_INTEL, size_t, SIZE);
    IS(it, CL_MEM_ALLOC_DEVICE_INTEL, cl_device_id, device);
    IS(it, CL_MEM_ALLOC_FLAGS_INTEL, cl_bitfield, flags);
    IS_REFUSED(it, NO_SUCH_NAME, CL_INVALID_VALUE);
  }
}

CASE(queries, RULE(opencl_usm_calls), "Each byte of an allocation answers each query") {
  require_extension("cl_intel_unified_shared_memory");
  expect_allocation("host memory", HOST, NULL, 0);
  expect_allocation("write-combined host memory", HOST, NULL, CL_MEM_ALLOC_WRITE_COMBINED_INTEL);
  expect_allocation("device memory", ON_DEVICE, the_device(), 0);
  expect_allocation("shared memory", SHARED, the_device(), 0);
  expect_allocation("shared memory of no device", SHARED, NULL, 0);
}

#define NOT_ALLOCATED(condition, code, ...)                                                        \
  IN_ROW ("%s memory: %s", kinds[kind - HOST], condition)                                          \
  T_CHECK(refused("allocating", allocate(kind, __VA_ARGS__), (cl_int[]){code}, 1))
#define LIST(...) ((const cl_properties[]){__VA_ARGS__, 0})

CASE(invalid_allocations, RULE(opencl_usm_calls),
     "Each invalid allocation gives its code and no memory") {
  require_extension("cl_intel_unified_shared_memory");
  cl_device_id device = the_device();
  const cl_properties flags = CL_MEM_ALLOC_FLAGS_INTEL;
  const cl_properties places =
      CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL | CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
  for (cl_uint kind = HOST; kind <= SHARED; ++kind) {
    NOT_ALLOCATED("no size", CL_INVALID_BUFFER_SIZE, device, NULL, 0, 0);
    NOT_ALLOCATED("a size that wraps", CL_INVALID_BUFFER_SIZE, device, NULL, SIZE_MAX - 7, 0);
    NOT_ALLOCATED("an alignment of 24", CL_INVALID_VALUE, device, NULL, SIZE, 24);
    NOT_ALLOCATED("an unknown property", CL_INVALID_PROPERTY, device, LIST(NO_SUCH_NAME, 1), SIZE,
                  0);
    NOT_ALLOCATED("an unknown flag", CL_INVALID_PROPERTY, device, LIST(flags, NO_SUCH_BIT), SIZE,
                  0);
    NOT_ALLOCATED("flags twice", CL_INVALID_PROPERTY, device, LIST(flags, 0, flags, 0), SIZE, 0);
    NOT_ALLOCATED("two places", CL_INVALID_PROPERTY, device, LIST(flags, places), SIZE, 0);
    if (kind == ON_DEVICE)
      NOT_ALLOCATED("no device", CL_INVALID_DEVICE, NULL, NULL, SIZE, 0);
  }
}

#define USM_GIVES(condition, code, call, ...)                                                      \
  IN_ROW ("%s: %s", #call, condition)                                                              \
  T_CHECK(t_check_opencl(#call, USM(call)(__VA_ARGS__), code))

CASE(invalid_uses, RULE(opencl_usm_calls),
     "Each invalid free, argument or migration gives its code") {
  char *base = check_made("allocating", allocate(ON_DEVICE, the_device(), NULL, SIZE, 0));
  cl_context context = the_context();
  cl_kernel kernel = kernel_of(built(program_from(TINY_SOURCE), NULL), "tiny");
  cl_command_queue queue = in_order_queue();
  USM_GIVES("null", CL_SUCCESS, clMemFreeINTEL, context, NULL);
  USM_GIVES("null", CL_SUCCESS, clMemBlockingFreeINTEL, context, NULL);
  USM_GIVES("no context", CL_INVALID_CONTEXT, clMemFreeINTEL, NULL, base);
  USM_GIVES("other memory", CL_INVALID_VALUE, clMemFreeINTEL, context, t_scratch(SIZE));
  USM_GIVES("no context", CL_INVALID_CONTEXT, clGetMemAllocInfoINTEL, NULL, base,
            CL_MEM_ALLOC_TYPE_INTEL, 0, NULL, NULL);
  USM_GIVES("no kernel", CL_INVALID_KERNEL, clSetKernelArgMemPointerINTEL, NULL, 0, base);
  USM_GIVES("past the last", CL_INVALID_ARG_INDEX, clSetKernelArgMemPointerINTEL, kernel, 1, base);
  USM_GIVES("null", CL_SUCCESS, clSetKernelArgMemPointerINTEL, kernel, 0, NULL);
  USM_GIVES("an unknown flag", CL_INVALID_VALUE, clEnqueueMigrateMemINTEL, queue, base, SIZE,
            NO_SUCH_BIT, UNORDERED);
  USM_GIVES("no queue", CL_INVALID_COMMAND_QUEUE, clEnqueueMemAdviseINTEL, NULL, base, SIZE, 0,
            UNORDERED);
}
