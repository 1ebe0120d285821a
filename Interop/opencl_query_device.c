// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Finding a device, and what it must say of itself.
#include "opencl_program.h"
#include "opencl_table.h"

static bool is_listed(cl_device_type type) {
  cl_uint count = 0, again = 0;
  cl_int code = CL->clGetDeviceIDs(the_platform(), type, 0, NULL, &count);
  if (code == CL_DEVICE_NOT_FOUND)
    return false;
  CL_OK(code);
  cl_device_id *devices = T_SCRATCH(cl_device_id, count + 1);
  CL_OK(CL->clGetDeviceIDs(the_platform(), type, count + 1, devices, &again));
  EXPECT_EQ(again, count);
  bool found = false;
  for (cl_uint i = 0; i < count; ++i) {
    EXPECT(ANSWER(cl_device_type, DEVICE, devices[i], CL_DEVICE_TYPE) & type);
    found |= devices[i] == the_device();
  }
  return found;
}

CASE(listed_by_type, RULE(device_queries), "A device is listed under its own type and no other") {
  EXPECT(is_listed(CL_DEVICE_TYPE_ALL));
  for (cl_device_type type = CL_DEVICE_TYPE_CPU; type <= CL_DEVICE_TYPE_ACCELERATOR; type *= 2) {
    ROW("type %d", (int)type);
    EXPECT_EQ(is_listed(type), (OF_DEVICE(cl_device_type, TYPE) & type) != 0);
  }
  t_row("the default device");
  cl_device_id device = NULL;
  EXPECT_CL(CL_SUCCESS,
            CL->clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
  t_row("nowhere to answer");
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_ALL, 0, &device, NULL));
  EXPECT_CL(CL_INVALID_VALUE,
            CL->clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_ALL, 1, NULL, NULL));
}

// 12 for "1.2 and so on", and 0 for text of another form.
static int version_of(const char *text) {
  bool digits = text[0] >= '1' && text[0] <= '9' && text[1] == '.' && text[2] >= '0';
  return digits && text[2] <= '9' ? 10 * (text[0] - '0') + text[2] - '0' : 0;
}

static int expect_version(const char *text, const char *prefix) {
  size_t length = strlen(prefix);
  int version = strncmp(text, prefix, length) == 0 ? version_of(text + length) : 0;
  EXPECT_THAT(version != 0, "\"%s\" does not start with \"%s\" and a version", text, prefix);
  return version;
}

CASE(versions_agree, RULE(device_queries),
     "Version strings have their form and match the numbers") {
  int platform = expect_version(TEXT(PLATFORM, the_platform(), CL_PLATFORM_VERSION), "OpenCL ");
  int device = expect_version(TEXT(DEVICE, the_device(), CL_DEVICE_VERSION), "OpenCL ");
  if (OF_DEVICE(cl_bool, COMPILER_AVAILABLE))
    expect_version(TEXT(DEVICE, the_device(), CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
  if (device < 30)
    return;
  cl_version number = OF_DEVICE(cl_version, NUMERIC_VERSION);
  EXPECT_EQ(10 * CL_VERSION_MAJOR(number) + CL_VERSION_MINOR(number), device);
  number = ANSWER(cl_version, PLATFORM, the_platform(), CL_PLATFORM_NUMERIC_VERSION);
  EXPECT_EQ(10 * CL_VERSION_MAJOR(number) + CL_VERSION_MINOR(number), platform);
}

CASE(extension_lists_agree, RULE(device_queries), "Each versioned extension is in the plain list") {
  require_version(30);
  const char *plain = TEXT(DEVICE, the_device(), CL_DEVICE_EXTENSIONS);
  size_t size = answer_size(DEVICE, the_device(), CL_DEVICE_EXTENSIONS_WITH_VERSION);
  const cl_name_version *versioned =
      answer(DEVICE, the_device(), CL_DEVICE_EXTENSIONS_WITH_VERSION);
  EXPECT_EQ(size % sizeof *versioned, 0);
  for (size_t i = 0; i < size / sizeof *versioned; ++i)
    EXPECT_THAT(lists(plain, ' ', versioned[i].name), "%s is missing", versioned[i].name);
}

CASE(full_profile_minima, RULE(device_minima), "A device of the full profile meets its minima") {
  if (strcmp(TEXT(DEVICE, the_device(), CL_DEVICE_PROFILE), "FULL_PROFILE") != 0)
    t_skip("the device has the embedded profile");
  cl_ulong quarter = OF_DEVICE(cl_ulong, GLOBAL_MEM_SIZE) / 4;
  EXPECT_GE(OF_DEVICE(cl_ulong, MAX_MEM_ALLOC_SIZE), quarter < 1 << 30 ? quarter : 1 << 30);
  EXPECT_GE(OF_DEVICE(cl_ulong, MAX_MEM_ALLOC_SIZE), 32 << 20);
  EXPECT_GE(OF_DEVICE(cl_uint, MAX_WORK_ITEM_DIMENSIONS), 3);
  EXPECT_GE(OF_DEVICE(cl_uint, MEM_BASE_ADDR_ALIGN), 8 * sizeof(cl_long16));
  EXPECT_GE(OF_DEVICE(cl_ulong, MAX_CONSTANT_BUFFER_SIZE), 64 << 10);
  EXPECT_GE(OF_DEVICE(cl_uint, MAX_CONSTANT_ARGS), 8);
  EXPECT(OF_DEVICE(cl_bool, AVAILABLE) && OF_DEVICE(cl_bool, LINKER_AVAILABLE));
  EXPECT(OF_DEVICE(cl_bitfield, EXECUTION_CAPABILITIES) & CL_EXEC_KERNEL);
  EXPECT(OF_DEVICE(cl_bitfield, QUEUE_ON_HOST_PROPERTIES) & CL_QUEUE_PROFILING_ENABLE);
  const cl_bitfield ieee = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  EXPECT_EQ(OF_DEVICE(cl_bitfield, SINGLE_FP_CONFIG) & ieee, ieee);
  EXPECT_EQ(OF_DEVICE(cl_bitfield, DOUBLE_FP_CONFIG) != 0, t_has(T_FP64));
}

CASE(kernel_agrees_with_device, RULE(device_queries),
     "A kernel has the address size, byte order and version that its device reports") {
  cl_program program = program_from("#ifdef __ENDIAN_LITTLE__\n#define LITTLE 1\n"
                                    "#else\n#define LITTLE 0\n#endif\n"
                                    "#define VALUE __OPENCL_VERSION__ * 1000 + "
                                    "8 * sizeof(size_t) + LITTLE\n" TINY_SOURCE);
  int seen = tiny_value(built(program, NULL));
  EXPECT_EQ(seen % 2, ANSWER(cl_bool, DEVICE, the_device(), CL_DEVICE_ENDIAN_LITTLE));
  EXPECT_EQ(seen % 1000 - seen % 2, ANSWER(cl_uint, DEVICE, the_device(), CL_DEVICE_ADDRESS_BITS));
  EXPECT_EQ(seen - seen % 1000, 10000 * t_cl_device_version());
}
