// CUDA's libraries and DPC++'s Level Zero adapter find their driver with dlsym, so we stand in
// front of that.
//
// What RTLD_NEXT and RTLD_DEFAULT mean depends on dlsym's return address, so the last call below
// must be a jump. Sanitizers call dlsym before they are ready. CMakeLists.txt sees to both.
#include "dlsym.h"

#include "core.h"

#include <dlfcn.h>
#include <stdlib.h>

hooks_dlsym *_Atomic hooks_cuda_dlsym, *_Atomic hooks_level_zero_dlsym;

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

void *hooks_loaded_symbol(const char *library, const char *symbol) {
  void *loaded = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  return loaded ? hooks_real_dlsym()(loaded, symbol) : NULL;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *dlsym(void *restrict library, const char *restrict symbol) {
  hooks_dlsym *answer = symbol[0] == 'c' && symbol[1] == 'u'   ? hooks_cuda_dlsym
                        : symbol[0] == 'z' && symbol[1] == 'e' ? hooks_level_zero_dlsym
                                                               : NULL;
  if (!answer || library == RTLD_NEXT || library == RTLD_DEFAULT)
    answer = hooks_real_dlsym();
  return answer(library, symbol);
}
