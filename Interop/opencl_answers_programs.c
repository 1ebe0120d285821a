// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Every query of a program, a kernel and its arguments, in each of their states.
#include "opencl_program_facts.h"

enum {
  NONE = CL_PROGRAM_BINARY_TYPE_NONE,
  OBJECT = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
  LIBRARY = CL_PROGRAM_BINARY_TYPE_LIBRARY,
  EXECUTABLE = CL_PROGRAM_BINARY_TYPE_EXECUTABLE
};
#define FACTS(...) ((program_facts){.status = __VA_ARGS__})

CASE(from_source, RULE(opencl_program_answers),
     "A program answers each query before its build, after a good one and after a failed one") {
  const char *wrong = "-D VALUE=no_such_name";
  expect_program("a new program", program_from(TINY_SOURCE),
                 FACTS(CL_BUILD_NONE, NONE, TINY_SOURCE));
  expect_program("a built program", built(program_from(TINY_SOURCE), "-D VALUE=1001"),
                 FACTS(CL_BUILD_SUCCESS, EXECUTABLE, TINY_SOURCE, "-D VALUE=1001", "tiny"));
  cl_program failed = program_from(TINY_SOURCE);
  ASSERT(build(failed, wrong) != CL_SUCCESS);
  expect_program("a failed build", failed, FACTS(CL_BUILD_ERROR, NONE, TINY_SOURCE, wrong));
}

CASE(in_stages, RULE(opencl_program_answers),
     "An object, a library and what is linked from them each answer each query") {
  cl_program object = object_of(CALLER, "-w");
  expect_program("an object", object, FACTS(CL_BUILD_SUCCESS, OBJECT, CALLER, "-w"));
  cl_program library = linked("-create-library", 1, &object);
  expect_program("a library", library, FACTS(CL_BUILD_SUCCESS, LIBRARY, NULL, "-create-library"));
  expect_program("a linked program", linked("", 2, (cl_program[]){object_of(CALLEE, ""), library}),
                 FACTS(CL_BUILD_SUCCESS, EXECUTABLE, NULL, "", "tiny"));
}

CASE(from_binary, RULE(opencl_program_answers),
     "A program from a binary answers each query before and after its build") {
  binary bytes = saved(built(program_from(TINY_SOURCE), "-D VALUE=1001"));
  expect_program("a loaded binary", loaded(bytes),
                 FACTS(CL_BUILD_NONE, EXECUTABLE, .loaded = true));
  expect_program("a built binary", built(loaded(bytes), NULL),
                 FACTS(CL_BUILD_SUCCESS, EXECUTABLE, .kernel = "tiny"));
}

static cl_int of_any_device(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return CL->clGetKernelWorkGroupInfo(it->object, NULL, name, room, value, size);
}

static void expect_group(about it, const size_t required[3], size_t local_bytes) {
  IS_BETWEEN(it, CL_KERNEL_WORK_GROUP_SIZE, size_t, 1, OF_DEVICE(size_t, MAX_WORK_GROUP_SIZE));
  IS_ARRAY(it, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, required, 3);
  IS_BETWEEN(it, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, local_bytes,
             OF_DEVICE(cl_ulong, LOCAL_MEM_SIZE));
  IS_AT_LEAST(it, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, 1);
  IS_AT_LEAST(it, CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong, 0);
  if (!(OF_DEVICE(cl_device_type, TYPE) & CL_DEVICE_TYPE_CUSTOM))
    IS_REFUSED(it, CL_KERNEL_GLOBAL_WORK_SIZE, CL_INVALID_VALUE);
}

// Its kernel has three arguments, a required group size and 400 bytes of local memory.
#define SIZED_SOURCE                                                                               \
  "kernel __attribute__((reqd_work_group_size(4, 2, 1))) __attribute__((vec_type_hint(uint4)))\n"  \
  "__attribute__((work_group_size_hint(4, 2, 1)))\n"                                               \
  "void sized(global int *out, local int *given, int at) {\n"                                      \
  "  volatile local int fixed[100];\n"                                                             \
  "  fixed[out[0]] = given[at];\n"                                                                 \
  "  barrier(CLK_LOCAL_MEM_FENCE);\n"                                                              \
  "  out[1] = fixed[at];\n"                                                                        \
  "}\n"

static void expect_sized(const char *state, cl_kernel kernel, cl_program program, size_t given) {
  about it = {.state = state, KERNEL, kernel};
  IS_TEXT(it, CL_KERNEL_FUNCTION_NAME, "sized");
  IS(it, CL_KERNEL_NUM_ARGS, cl_uint, 3);
  IS(it, CL_KERNEL_CONTEXT, cl_context, the_context());
  IS(it, CL_KERNEL_PROGRAM, cl_program, program);
  IS(it, CL_KERNEL_REFERENCE_COUNT, cl_uint, 1);
  IS_TEXT(it, CL_KERNEL_ATTRIBUTES, NULL);
  expect_group((about){.state = state, GROUP, kernel}, (size_t[]){4, 2, 1}, 400 + given);
}

CASE(kernels, RULE(opencl_kernel_answers),
     "A kernel answers each query: new, with arguments, cloned, and from a binary") {
  cl_program program = built(program_from(SIZED_SOURCE), NULL);
  cl_kernel kernel = kernel_of(program, "sized");
  expect_sized("a new kernel", kernel, program, 0);
  CL_OK(CL->clSetKernelArg(kernel, 1, 3000, NULL));
  expect_sized("a kernel with arguments", kernel, program, 3000);
  if (t_cl_device_version() >= 21)
    expect_sized("a clone", own_kernel(MAKE(clCloneKernel, kernel)), program, 3000);
  static const char *const attributes[] = {"reqd_work_group_size(4,", "work_group_size_hint(4,",
                                           "vec_type_hint(uint4)"};
  for (size_t i = 0; i < T_COUNT(attributes); ++i)
    IN_ROW ("the attribute %s", attributes[i])
      EXPECT(strstr(TEXT(KERNEL, kernel, CL_KERNEL_ATTRIBUTES), attributes[i]) != NULL);
  cl_program copy = built(loaded(saved(program)), NULL);
  expect_sized("a kernel from a binary", kernel_of(copy, "sized"), copy, 0);

  cl_kernel tiny = kernel_of(built(program_from(TINY_SOURCE), NULL), "tiny");
  about plain = {.state = "a plain kernel", KERNEL, tiny};
  IS_TEXT(plain, CL_KERNEL_ATTRIBUTES, "");
  expect_group((about){.state = "a kernel's only device", GROUP, tiny, of_any_device},
               (size_t[]){0, 0, 0}, 0);
}

static cl_int of_sub_groups(const about *it, cl_uint name, size_t room, void *value, size_t *size) {
  return CL->clGetKernelSubGroupInfo(it->object, the_device(), name, it->input_size, it->input,
                                     room, value, size);
}

static size_t sub_group_number(const about *it, cl_uint name) {
  reply told = checked_answer(it, name, FIXED, sizeof(size_t));
  return told.value ? number_in(told) : 0;
}

CASE(sub_groups, RULE(opencl_kernel_answers),
     "A kernel's sub-group sizes and counts fit the group that they are asked for") {
  require_version(21);
  if (!OF_DEVICE(cl_uint, MAX_NUM_SUB_GROUPS))
    t_skip("the device has no sub-groups");
  cl_kernel kernel = kernel_of(built(program_from(TINY_SOURCE), NULL), "tiny");
  size_t largest = ANSWER(size_t, GROUP, kernel, CL_KERNEL_WORK_GROUP_SIZE);
  about it = {.state = "no input", .object = kernel, of_sub_groups};
  IS_AT_LEAST(it, CL_KERNEL_MAX_NUM_SUB_GROUPS, size_t, 1);
  IS(it, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, size_t, 0);
  IS_REFUSED(it, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_INVALID_VALUE);
  IS_REFUSED(it, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, CL_INVALID_VALUE);
  IS_REFUSED(it, NO_SUCH_NAME, CL_INVALID_VALUE);
  static const size_t groups[][3] = {{1}, {7}, {64}, {8, 4}, {4, 3, 2}};
  for (size_t i = 0; i < T_COUNT(groups); ++i) {
    size_t dims = 0, items = 1;
    while (dims < 3 && groups[i][dims])
      items *= groups[i][dims++];
    ROW("%zu items in %zu dimensions", items, dims);
    if (items > largest)
      t_skip("the group is too large");
    it.input = groups[i], it.input_size = dims * sizeof(size_t);
    size_t size = sub_group_number(&it, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE);
    size_t count = sub_group_number(&it, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE);
    EXPECT_THAT(count <= items && count * size >= items, "%zu sub-groups of %zu", count, size);
  }
  it = (about){.state = "a broken input", .object = kernel, of_sub_groups, groups[4], 3};
  IS_REFUSED(it, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_INVALID_VALUE);
  IS_REFUSED(it, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, CL_INVALID_VALUE);
  const size_t counts[] = {1, 2, 5, largest + 1};
  for (size_t i = 0; i < 3 * T_COUNT(counts); ++i) {
    size_t count = counts[i / 3], dims = 1 + i % 3, group[4] = {9, 9, 9, 9}, size = 0;
    ROW("a group of %zu dimensions for count %zu of the table", dims, i / 3);
    it.input = &count, it.input_size = sizeof count;
    CL_OK(put(&it, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, dims * sizeof size, group, &size));
    EXPECT_EQ(size, dims * sizeof size);
    EXPECT_LE(group[0], count > largest ? 0 : largest);
    for (size_t d = 1; d <= dims; ++d)
      EXPECT_EQ(group[d], d == dims ? 9 : group[0] > 0);
    it.input = group, it.input_size = dims * sizeof size;
    if (group[0] && group[0] <= largest)
      EXPECT_EQ(sub_group_number(&it, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), count);
  }
}
