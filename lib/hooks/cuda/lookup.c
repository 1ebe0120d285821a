// Hands out our entry points where a program looks up the driver's: dlsym and cuGetProcAddress.
#include "call.h"

#include <stdatomic.h>
#include <string.h>

CUresult cuGetProcAddress(const char *name, void **function, int version, uint64_t flags);
CUresult cuGetProcAddress_v2(const char *name, void **function, int version, uint64_t flags,
                             unsigned *status);

// These are not traced: a library makes hundreds of such calls as it starts.
static cuda_entry lookups[] = {
    {"cuGetProcAddress", "cuGetProcAddress", 11030, (void *)cuGetProcAddress, NULL},
    {"cuGetProcAddress", "cuGetProcAddress_v2", 12000, (void *)cuGetProcAddress_v2, NULL},
};

static cuda_entry *entry_at(size_t index) {
  if (index < CUDA_CALL_COUNT)
    return &hooks_cuda_entries[index];
  index -= CUDA_CALL_COUNT;
  return index < HOOKS_LENGTH(lookups) ? &lookups[index] : NULL;
}

void *hooks_cuda_theirs(cuda_entry *entry) {
  if (!entry->theirs)
    entry->theirs = hooks_loaded_symbol(T_CUDA_LIBRARY, entry->symbol);
  return entry->theirs;
}

const char *hooks_cuda_kernel_name(CUfunction function) {
  static cuda_entry entry = {.symbol = "cuFuncGetName"};
  CUresult (*get_name)(const char **, CUfunction) = hooks_cuda_theirs(&entry);
  const char *name = NULL;
  return function && get_name && get_name(&name, function) == CUDA_SUCCESS ? name : NULL;
}

static void *look_up_symbol(void *library, const char *symbol) {
  cuda_entry *entry = entry_at(0);
  for (size_t i = 1; entry && strcmp(entry->symbol, symbol) != 0; i++)
    entry = entry_at(i);
  // In this order, so that dlerror speaks of the caller's own look-up.
  void *theirs = entry ? hooks_cuda_theirs(entry) : NULL;
  void *found = hooks_real_dlsym()(library, symbol);
  return theirs && found == theirs ? entry->ours : found;
}

// One name stands for several functions, by version and by default stream. Ours replaces only the
// one that has our parameters.
static CUresult replace(CUresult code, const char *name, void **function) {
  __typeof__(cuGetProcAddress) *ask = hooks_cuda_theirs(&lookups[0]);
  for (size_t i = 0; code == CUDA_SUCCESS && ask && *function && entry_at(i); i++) {
    cuda_entry *entry = entry_at(i);
    void *wanted = NULL;
    if (strcmp(entry->name, name) == 0 && ask(name, &wanted, entry->version, 0) == CUDA_SUCCESS &&
        wanted == *function && hooks_cuda_theirs(entry)) {
      *function = entry->ours;
      break;
    }
  }
  return code;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, uint64_t flags) {
  __typeof__(cuGetProcAddress) *theirs = hooks_cuda_theirs(&lookups[0]);
  if (!theirs)
    return CUDA_ERROR_NOT_INITIALIZED;
  return replace(theirs(name, function, version, flags), name, function);
}

CUresult cuGetProcAddress_v2(const char *name, void **function, int version, uint64_t flags,
                             unsigned *status) {
  __typeof__(cuGetProcAddress_v2) *theirs = hooks_cuda_theirs(&lookups[1]);
  if (!theirs)
    return CUDA_ERROR_NOT_INITIALIZED;
  return replace(theirs(name, function, version, flags, status), name, function);
}

HOOKS_API(cuda) { hooks_cuda_dlsym = look_up_symbol; }
