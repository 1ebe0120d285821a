// A CUDA call as data, on its way from our entry points to the driver.
#ifndef SYCLIT_HOOKS_CUDA_CALL_H
#define SYCLIT_HOOKS_CUDA_CALL_H

#include "calls.h"
#include "hooks/core.h"
#include "hooks/dlsym.h"

#define CUDA_ID(name, ...) ID_##name,
typedef enum cuda_id { HOOKED_CUDA_CALLS(CUDA_ID) CUDA_CALL_COUNT } cuda_id;

#define CUDA_FIELDS(...) CUDA_FIELDS_PADDED(__VA_ARGS__, , , , , , , , , , , )
// clang-format off
#define CUDA_FIELDS_PADDED(a, b, c, d, e, f, g, h, i, j, k, ...) a; b; c; d; e; f; g; h; i; j; k;
#define CUDA_MEMBER(name, suffix, version, parameters, arguments) struct { CUDA_FIELDS parameters } name;
// clang-format on

// The arguments are under the call's name: call->cuMemcpyAsync.size.
typedef struct cuda_call {
  cuda_id id;
  const char *name;
  CUresult (*invoke)(const struct cuda_call *call); // Passes them to the driver.
  void *target; // The driver's function, in the form that was called.
  union {
    HOOKED_CUDA_CALLS_WITH_PARAMETERS(CUDA_MEMBER)
  };
} cuda_call;

// Passes a call to the driver, counting it.
CUresult hooks_cuda_forward(const cuda_call *call);
// The code that hooks_fail_calls makes this call fail with, or CUDA_SUCCESS.
CUresult hooks_cuda_failure(const cuda_call *call);
// For the ledger of handles: before the driver gets a call, and after it has succeeded.
void hooks_cuda_note_release(const cuda_call *call);
void hooks_cuda_note_handles(const cuda_call *call);

// A call's names, our entry point for it, and the driver's once that is known.
typedef struct cuda_entry {
  const char *name, *symbol;
  int version;
  void *ours;
  void *_Atomic theirs;
} cuda_entry;
// A call that uses the default stream has a second form, for which each thread has its own. Its
// symbol ends in _ptsz, or in _ptds if it takes no stream. We offer both for every call.
typedef enum cuda_form { CUDA_PLAIN, CUDA_PTSZ, CUDA_PTDS, CUDA_FORMS } cuda_form;
extern cuda_entry hooks_cuda_entries[CUDA_CALL_COUNT][CUDA_FORMS];

// The driver's function, or NULL if no driver is loaded. Calls to it are not counted or traced.
void *hooks_cuda_theirs(cuda_entry *entry);
#define CUDA_THEIRS(name)                                                                          \
  ((__typeof__(((t_cuda_api *)0)->name))hooks_cuda_theirs(                                         \
      &hooks_cuda_entries[ID_##name][CUDA_PLAIN]))
// The name of a kernel, or NULL.
const char *hooks_cuda_kernel_name(CUfunction function);

#endif
