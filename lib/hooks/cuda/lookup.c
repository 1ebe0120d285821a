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
  const size_t calls = (size_t)CUDA_CALL_COUNT * CUDA_FORMS;
  if (index < calls)
    return &hooks_cuda_entries[index / CUDA_FORMS][index % CUDA_FORMS];
  index -= calls;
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
  for (size_t i = 1; entry && (!entry->symbol || strcmp(entry->symbol, symbol) != 0); i++)
    entry = entry_at(i);
  // In this order, so that dlerror speaks of the caller's own look-up.
  void *theirs = entry ? hooks_cuda_theirs(entry) : NULL;
  void *found = hooks_real_dlsym()(library, symbol);
  return theirs && found == theirs ? entry->ours : found;
}

// A row's name has its version's suffix only where we hook two versions.
static bool is_called(const cuda_entry *entry, const char *name) {
  size_t length = entry->name ? strcspn(entry->name, "_") : 0;
  return length && length == strlen(name) && strncmp(entry->name, name, length) == 0;
}

// Whether cuGetProcAddress gives this function for the entry's own version and default stream.
static bool stands_for(cuda_entry *entry, const char *name, const void *function) {
  enum { PER_THREAD_FLAG = 2, PER_THREAD_VERSION = 7000 };
  __typeof__(cuGetProcAddress) *ask = hooks_cuda_theirs(&lookups[0]);
  if (!ask || !is_called(entry, name) || !hooks_cuda_theirs(entry))
    return false;
  bool per_thread = strstr(entry->symbol, "_pt");
  int version =
      per_thread && entry->version < PER_THREAD_VERSION ? PER_THREAD_VERSION : entry->version;
  void *wanted = NULL;
  return ask(name, &wanted, version, per_thread ? PER_THREAD_FLAG : 0) == CUDA_SUCCESS &&
         wanted == function;
}

// One name stands for several functions, by version and by default stream. Ours replaces only the
// one that has our parameters.
static CUresult replace(CUresult code, const char *name, void **function) {
  for (size_t i = 0; code == CUDA_SUCCESS && *function && entry_at(i); i++)
    if (stands_for(entry_at(i), name, *function)) {
      *function = entry_at(i)->ours;
      break;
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
