// CUDA has no layers, and its libraries find the driver with dlsym, so we stand in front of that.
//
// What RTLD_NEXT and RTLD_DEFAULT mean depends on dlsym's return address, so the last call below
// must be a jump. Sanitizers call dlsym before they are ready. hooks.cmake sees to both.
#include "call.h"

#include <dlfcn.h>
#include <stdlib.h>

hooks_dlsym *_Atomic hooks_cuda_dlsym;

hooks_dlsym *hooks_real_dlsym(void) {
  // The version since dlsym moved into libc, then the first on x86-64, and on AArch64 and POWER.
  static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17"};
  static hooks_dlsym *_Atomic real;
  for (size_t i = 0; !real && i < HOOKS_LENGTH(versions); i++)
    real = (hooks_dlsym *)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
  if (!real)
    abort();
  return real;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *dlsym(void *restrict library, const char *restrict symbol) {
  hooks_dlsym *answer = hooks_cuda_dlsym;
  if (!answer || library == RTLD_NEXT || library == RTLD_DEFAULT || symbol[0] != 'c' ||
      symbol[1] != 'u')
    answer = hooks_real_dlsym();
  return answer(library, symbol);
}
