// sycl_ext_oneapi_kernel_compiler: SPIR-V, OpenCL C and SYCL, compiled while the program runs.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "source.h"
#include "../../Interop/folders.h"

#include <stdio.h>
#include <string.h>
#include <syclit/growth.h>
#include <syclit/sycl.h>

static const char *const languages[] = {"SPIR-V", "OpenCL C", "SYCL"};

// A module whose kernel "put" stores `value` through its one parameter.
static source spirv_storing(uint32_t value) {
#define OP(code, ...) (sizeof((uint32_t[]){0, __VA_ARGS__}) / 4) << 16 | (code), __VA_ARGS__
  enum { VOID = 1, INT, POINTER, SIGNATURE, NUMBER, KERNEL, PARAMETER, LABEL, BOUND };
  // clang-format off
  const uint32_t words[] = {
      0x07230203, 0x10000, 0, BOUND, 0,
      OP(17, 4), OP(17, 6),                         // Capabilities: Addresses, Kernel.
      OP(14, 2, 2),                                 // Memory model: Physical64, OpenCL.
      OP(15, 6, KERNEL, 'p' | 'u' << 8 | 't' << 16), // Entry point.
      OP(19, VOID), OP(21, INT, 32, 0), OP(32, POINTER, 5, INT), OP(33, SIGNATURE, VOID, POINTER),
      OP(43, INT, NUMBER, value),
      OP(54, VOID, KERNEL, 0, SIGNATURE), OP(55, POINTER, PARAMETER), OP(248, LABEL),
      OP(62, PARAMETER, NUMBER),                    // Store.
      1 << 16 | 253, 1 << 16 | 56};                 // Return, and the function's end.
  // clang-format on
  return (source){SPIRV, memcpy(t_scratch(sizeof words), words, sizeof words),
                  .bytes = sizeof words};
}

#define SYCL_HEAD                                                                                  \
  "#include <sycl/sycl.hpp>\n"                                                                     \
  "namespace ex = sycl::ext::oneapi::experimental;\n"                                              \
  "#define TASK SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::single_task_kernel))\n"

// For a language of text, only an option tells two values apart.
static source storing(language in, int value) {
  char *option = t_scratch(32);
  snprintf(option, 32, "-DVALUE=%d", value);
  if (in == SPIRV)
    return spirv_storing(value);
  return (source){in,
                  in == OPENCL_C ? "kernel void put(global int *to) { *to = VALUE; }"
                                 : SYCL_HEAD "extern \"C\" TASK void put(int *to) { *to = VALUE; }",
                  .option = option};
}

static void require_language(language in) {
  if (!CALL(can_build, in))
    t_skip("the device cannot build %s", languages[in]);
}

static void require_time(void) {
  if (!t_thorough())
    t_skip("parsing <sycl/sycl.hpp> takes seconds, so this is left to --thorough");
  t_deadline(300);
}

static void require_kernels(language in) {
  if (in == SYCL_SOURCE)
    require_time();
  require_language(in);
}

static void expect_stores(built from, const char *name, int value) {
  t_mem to = t_upload(&(int){-1}, sizeof(int));
  CALL(run_named, t_queue_new(), from, name, t_pointer(to));
  EXPECT_EACH(to, int, value);
}

// The conditions of both errors are met.
static void expect_not_built(t_error error) {
  EXPECT_THAT(error == T_ERR_BUILD || error == T_ERR_INVALID, "it gave %s", t_error_name(error));
}

CASE(same_names, RULE(sycl_kernel_compiler),
     "Bundles whose kernels have one name each run their own, also after the other has gone") {
  for (language in = SPIRV; in <= SYCL_SOURCE; ++in) {
    ROW("%s", languages[in]);
    require_kernels(in);
    built first = CALL(build_source, storing(in, 1));
    t_scope scope = t_scope_begin();
    built second = CALL(build_source, storing(in, 2));
    expect_stores(first, "put", 1);
    expect_stores(second, "put", 2);
    t_scope_end(scope);
    expect_stores(first, "put", 1);
    EXPECT(CALL(has_kernel_named, first, "put"));
    EXPECT(!CALL(has_kernel_named, first, "pu") && !CALL(has_kernel_named, first, ""));
    EXPECT_ERROR(T_ERR_INVALID, CALL(run_named, t_queue_new(), first, "puts", NULL));
    EXPECT_EQ(CALL(kernel_id_count, first), 0);
  }
}

// https://github.com/intel/llvm/pull/18146
CASE(kernel_outlives_bundle, RULE(sycl_kernel_compiler),
     "A kernel from source runs after its bundle, and another object of it, have gone") {
  for (language in = SPIRV; in <= SYCL_SOURCE; ++in) {
    ROW("%s", languages[in]);
    require_kernels(in);
    t_mem to = t_upload(&(int){-1}, sizeof(int));
    CALL(run_without_bundle, t_queue_new(), storing(in, 4), "put", t_pointer(to));
    EXPECT_EACH(to, int, 4);
  }
}

CASE(several_devices, RULE(sycl_kernel_compiler),
     "Source that is built for a context of two devices runs on each") {
  t_context first = t_context_derived(t_context_current(), T_CONTEXT_OF_PARTS);
  t_context last = t_context_derived(first, T_SAME_CONTEXT_LAST_DEVICE);
  for (language in = SPIRV; in <= SYCL_SOURCE; ++in) {
    ROW("%s", languages[in]);
    require_kernels(in);
    t_context_use(last);
    built both = CALL(build_source, storing(in, 5));
    expect_stores(both, "put", 5);
    t_context_use(first);
    expect_stores(both, "put", 5);
  }
}

// https://github.com/intel/llvm/pull/16702
CASE(built_often, RULE(no_growth), "A bundle from source leaves nothing behind") {
  require_language(SPIRV);
  REPEAT_WITHOUT_GROWTH (T_FEW_ROUNDS / 2)
    CALL(has_kernel_named, CALL(build_source, storing(SPIRV, 6)), "put");
}

CASE(refused_source, RULE(sycl_kernel_compiler),
     "Source in the wrong format, or in a language that the device lacks, is invalid") {
  for (language in = SPIRV; in <= SYCL_SOURCE; ++in) {
    ROW("%s", languages[in]);
    if (!CALL(can_build, in))
      EXPECT_ERROR(T_ERR_INVALID, CALL(build_source, storing(in, 1)));
    EXPECT_ERROR(T_ERR_INVALID,
                 CALL(wrap_source, (source){in, "text", .bytes = in == SPIRV ? 0 : 4}));
  }
}

CASE(wrong_text, RULE(sycl_kernel_compiler),
     "Text that does not compile is errc::build with the log, and a wrong option is refused") {
  for (language in = OPENCL_C; in <= SYCL_SOURCE; ++in) {
    ROW("%s", languages[in]);
    require_language(in);
    source wrong = {in, .text = "#error left_in_the_log\n"};
    CALL(wrap_source, wrong);
    if (EXPECT_ERROR(T_ERR_BUILD, CALL(build_source, wrong)))
      EXPECT(strstr(t_error_text(), "left_in_the_log") != NULL);
    t_row("a wrong option");
    expect_not_built(TRY(CALL(build_source, (source){in, "", .option = "-no-such-option"})));
  }
}

// A text that reaches an #error needs no more than the preprocessor, so each row is quick.
static void expect_reached(source code) {
  if (EXPECT_ERROR(T_ERR_BUILD, CALL(build_source, code)))
    EXPECT_THAT(strstr(t_error_text(), "reached") != NULL, "the log is: %s", t_error_text());
}

// https://github.com/intel/llvm/pull/17307
CASE(headers_and_macros, RULE(sycl_kernel_compiler),
     "SYCL source finds its headers and macros, in each spelling of the options") {
  require_language(SYCL_SOURCE);
  const char *folder = new_folder(), *header = "#if VALUE == 2\n#error reached\n#endif\n";
  FILE *file = fopen(concatenated(folder, "/found.h"), "we");
  ASSERT(file != NULL);
  fputs(header, file);
  ASSERT(fclose(file) == 0);
  const char *const spellings[][3] = {
      {"-IDIR", concatenated("-I", folder)},
      {"-I DIR", "-I", folder},
      {"--include-directory=DIR", concatenated("--include-directory=", folder)},
      {"--include-directory DIR", "--include-directory", folder}};
  for (size_t i = 0; i < T_COUNT(spellings); ++i)
    IN_ROW ("%s", spellings[i][0])
      expect_reached((source){SYCL_SOURCE, "#define VALUE 2\n#include <found.h>\n",
                              .option = spellings[i][1], .next_option = spellings[i][2]});
  source given = {SYCL_SOURCE, "#include \"lib/header.h\"\n", .option = "-D",
                  .next_option = "VALUE=2", .header = header};
  IN_ROW ("include_files, and -D NAME=VALUE")
    expect_reached(given);
  given.header_twice = true;
  IN_ROW ("two headers of one name")
    EXPECT_ERROR(T_ERR_INVALID, CALL(wrap_source, given));
}

CASE(sycl_features, RULE(sycl_kernel_compiler),
     "SYCL source has its headers, its registered templates and its device globals") {
  require_time();
  require_language(SYCL_SOURCE);
  source code = {SYCL_SOURCE,
                 SYCL_HEAD
                 "#include \"lib/header.h\"\n"
                 "ex::device_global<int> base;\n"
                 "template <int n> TASK void put(int *to) { *to = base + n + FROM_HEADER; }",
                 .header = "#define FROM_HEADER 20\n", .registered_name = "put<3>"};
  built from = CALL(build_source, code);
  expect_stores(from, "put<3>", 23);
  CALL(set_global_named, t_queue_new(), from, "base", 100);
  expect_stores(from, "put<3>", 123);
  EXPECT(!CALL(has_kernel_named, from, "put<4>"));
}

CASE(linked, RULE(sycl_kernel_compiler),
     "Objects from source link to each other, and one whose function is missing does not") {
  require_time();
  require_language(SYCL_SOURCE);
  source caller = {SYCL_SOURCE, .text = SYCL_HEAD
                                "SYCL_EXTERNAL int seven();\n"
                                "extern \"C\" TASK void put(int *to) { *to = seven(); }"};
  source callee = {SYCL_SOURCE, .text = SYCL_HEAD "SYCL_EXTERNAL int seven() { return 7; }"};
  // DPC++ exports and imports functions only when it is told to.
  caller.option = callee.option = "-fsycl-allow-device-image-dependencies";
  IN_ROW ("both")
    expect_stores(CALL(link_sources, caller, callee), "put", 7);
  IN_ROW ("the caller alone")
    expect_not_built(TRY(CALL(link_sources, caller, (source){0})));
}
