// An entry point for each row of cuda_calls.h. They bear the driver's own symbols, so a library
// that is linked to the driver reaches them too.
#include "call.h"
#include "hooks/each.h"
#include "hooks/faults/cuda/faults.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int show_number(char *details, const char *key, uint64_t value) {
  size_t used = strlen(details);
  return snprintf(details + used, HOOKS_DETAILS_SIZE - used, " %s=%" PRIu64, key, value);
}

static int show_text(char *details, const char *key, const char *text) {
  size_t used = strlen(details);
  if (!text)
    return 0;
  return snprintf(details + used, HOOKS_DETAILS_SIZE - used, " %s=%.*s", key,
                  (int)strcspn(text, "\n"), text);
}

static int show_kernel(char *details, const char *key, CUfunction function) {
  return show_text(details, key, hooks_cuda_kernel_name(function));
}

static int show_box(char *details, const char *key, const CUDA_MEMCPY3D *copy) {
  (void)key;
  if (!copy)
    return 0;
  show_number(details, "width", copy->width);
  show_number(details, "height", copy->height);
  return show_number(details, "depth", copy->depth);
}

// Addresses and handles differ from run to run, so the trace leaves them out.
static int show_nothing(char *details, ...) { return details[0] != '\0'; }

// clang-format off
#define SHOW(name)                                                                                 \
  _Generic((name), int: show_number, unsigned: show_number, size_t: show_number,                   \
           uint8_t: show_number, uint16_t: show_number, const char *: show_text,                   \
           CUfunction: show_kernel, const CUDA_MEMCPY3D *: show_box,                               \
           default: show_nothing)(details, #name, name)
// clang-format on

// Every call passes here.
static CUresult pass_down(const cuda_call *call, const char *details) {
  if (!hooks_cuda_theirs(&hooks_cuda_entries[call->id]))
    return CUDA_ERROR_NOT_INITIALIZED;
  hooks_call entered = hooks_enter(call->name, details);
  CUresult code = hooks_cuda_forward_with_faults(call);
  const char *result = "CUDA_SUCCESS";
  if (code != CUDA_SUCCESS && CUDA_THEIRS(cuGetErrorName)(code, &result) != CUDA_SUCCESS)
    result = "an unknown code";
  hooks_leave(entered, result);
  return code;
}

#define UNWRAP(...) __VA_ARGS__
#define EACH(...) HOOKS_EACH(__VA_ARGS__)
#define PASS(name) in->name
#define ENTRY(called, suffix, version, parameters, arguments)                                      \
  static CUresult invoke_##called(const cuda_call *call) {                                         \
    const __typeof__(call->called) *in = &call->called;                                            \
    return CUDA_THEIRS(called)(EACH(PASS, UNWRAP arguments));                                      \
  }                                                                                                \
  CUresult called##suffix parameters {                                                             \
    char details[HOOKS_DETAILS_SIZE] = "";                                                         \
    if (hooks_watched())                                                                           \
      EACH(SHOW, UNWRAP arguments);                                                                \
    cuda_call call = {ID_##called, #called, invoke_##called, .called = {UNWRAP arguments}};        \
    return pass_down(&call, details);                                                              \
  }
T_CUDA_CALLS_WITH_PARAMETERS(ENTRY) // NOLINT(readability-non-const-parameter)

static CUresult invoke_cuCtxSynchronize(const cuda_call *call) {
  (void)call;
  return CUDA_THEIRS(cuCtxSynchronize)();
}

CUresult cuCtxSynchronize(void) {
  cuda_call call = {
      .id = ID_cuCtxSynchronize, .name = "cuCtxSynchronize", .invoke = invoke_cuCtxSynchronize};
  return pass_down(&call, "");
}

#define ROW(name, suffix, version, ...) {#name, #name #suffix, version, (void *)name##suffix, NULL},
cuda_entry hooks_cuda_entries[CUDA_CALL_COUNT] = {T_CUDA_CALLS(ROW)};
