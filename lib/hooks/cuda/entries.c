// An entry point for each row of calls.h. They bear the driver's own symbols, so a library
// that is linked to the driver reaches them too.
#include "call.h"
#include "hooks/each.h"
#include "hooks/faults/cuda/faults.h"

#include <inttypes.h>

static void show_number(char *details, const char *key, uint64_t value) {
  hooks_detail(details, " %s=%" PRIu64, key, value);
}

static void show_kernel(char *details, const char *key, CUfunction function) {
  hooks_detail_text(details, key, hooks_cuda_kernel_name(function));
}

static void show_box(char *details, const char *key, const CUDA_MEMCPY3D *copy) {
  (void)key;
  if (copy)
    hooks_detail(details, " width=%zu height=%zu depth=%zu", copy->width, copy->height,
                 copy->depth);
}

// Addresses and handles differ from run to run, so the trace leaves them out.
static void show_nothing(const char *details, ...) { (void)details; }

// clang-format off
#define SHOW(name)                                                                                 \
  _Generic((name), int: show_number, unsigned: show_number, size_t: show_number,                   \
           uint8_t: show_number, uint16_t: show_number, const char *: hooks_detail_text,           \
           CUfunction: show_kernel, const CUDA_MEMCPY3D *: show_box,                               \
           default: show_nothing)(details, #name, name)
// clang-format on

// Every call passes here.
static CUresult pass_down(cuda_call *call, cuda_form form, const char *details) {
  call->target = hooks_cuda_theirs(&hooks_cuda_entries[call->id][form]);
  if (!call->target)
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
    CUresult(*target) parameters = call->target;                                                   \
    return target(EACH(PASS, UNWRAP arguments));                                                   \
  }                                                                                                \
  static CUresult enter_##called(cuda_form form, UNWRAP parameters) {                              \
    char details[HOOKS_DETAILS_SIZE] = "";                                                         \
    if (hooks_watched())                                                                           \
      EACH(SHOW, UNWRAP arguments);                                                                \
    cuda_call call = {ID_##called, #called, invoke_##called, .called = {UNWRAP arguments}};        \
    return pass_down(&call, form, details);                                                        \
  }                                                                                                \
  CUresult called##suffix parameters { return enter_##called(CUDA_PLAIN, UNWRAP arguments); }      \
  CUresult called##suffix##_ptsz parameters {                                                      \
    return enter_##called(CUDA_PTSZ, UNWRAP arguments);                                            \
  }                                                                                                \
  CUresult called##suffix##_ptds parameters { return enter_##called(CUDA_PTDS, UNWRAP arguments); }
// NOLINTNEXTLINE(readability-non-const-parameter,bugprone-macro-parentheses)
HOOKED_CUDA_CALLS_WITH_PARAMETERS(ENTRY)

static CUresult invoke_cuCtxSynchronize(const cuda_call *call) {
  (void)call;
  return CUDA_THEIRS(cuCtxSynchronize)();
}

CUresult cuCtxSynchronize(void) {
  cuda_call call = {
      .id = ID_cuCtxSynchronize, .name = "cuCtxSynchronize", .invoke = invoke_cuCtxSynchronize};
  return pass_down(&call, CUDA_PLAIN, "");
}

#define FORM(name, symbol, version)                                                                \
  { #name, #symbol, version, (void *)(symbol), NULL }
#define ROW(name, suffix, version, ...)                                                            \
  [ID_##name] = {FORM(name, name##suffix, version), FORM(name, name##suffix##_ptsz, version),      \
                 FORM(name, name##suffix##_ptds, version)},
cuda_entry hooks_cuda_entries[CUDA_CALL_COUNT][CUDA_FORMS] = {
    [ID_cuCtxSynchronize] = {FORM(cuCtxSynchronize, cuCtxSynchronize, 2000)},
    HOOKED_CUDA_CALLS_WITH_PARAMETERS(ROW)};
