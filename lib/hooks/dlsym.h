// Libraries that find their driver with dlsym get our entry points through these.
#ifndef SYCLIT_HOOKS_DLSYM_H
#define SYCLIT_HOOKS_DLSYM_H

typedef void *hooks_dlsym(void *library, const char *symbol);
// The C library's.
hooks_dlsym *hooks_real_dlsym(void);
// What answers in its place, if set, for a name that starts with "cu", and with "ze".
extern hooks_dlsym *_Atomic hooks_cuda_dlsym, *_Atomic hooks_level_zero_dlsym;

#endif
