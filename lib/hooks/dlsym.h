// Libraries that find their driver with dlsym get our entry points through these.
#ifndef SYCLIT_HOOKS_DLSYM_H
#define SYCLIT_HOOKS_DLSYM_H

typedef void *hooks_dlsym(void *library, const char *symbol);
// The C library's.
hooks_dlsym *hooks_real_dlsym(void);
// A library's own function, or NULL if it is not loaded. It then stays open, as we keep the result.
void *hooks_loaded_symbol(const char *library, const char *symbol);
// What answers in dlsym's place, if set, for a name that starts with "cu", and with "ze".
extern hooks_dlsym *_Atomic hooks_cuda_dlsym, *_Atomic hooks_level_zero_dlsym;

#endif
