// What the host's compiler learnt of a module's kernels: PROGRAM.kernels in
// docs/internals/protocol.md.
#ifndef SYCLIT_HARNESS_SIGNATURE_H
#define SYCLIT_HARNESS_SIGNATURE_H

#include <syclit/types.h>

typedef struct signatures signatures;
typedef struct signature signature;

// Never NULL: with no such file, nothing is known and so nothing is a slip.
signatures *signatures_read(const char *stem);
void signatures_free(signatures *module);
// NULL for a kernel that is not known, or that needs a feature which the device lacks.
const signature *signatures_find(const signatures *module, const char *kernel);

// The subject has just refused to build the module, or to find a kernel in it. These end the case
// as an error if that is the test's doing.
void signatures_blame_text(const signatures *module);
void signatures_blame_name(const signatures *module, const char *kernel);

// Ends the case as an error if the launch does not fit. Inside TRY the misfit may be what the case
// is about, so it goes on to the subject, and is only remembered.
void signature_check(const signature *kernel, const t_command *launch);
void signature_forget_misfit(void);
// Ends the case as an error if one is remembered: for a caller that expected no refusal.
void signature_raise_misfit(void);

// In the `options` of a T_ARG_VALUE: what ARGS saw. VALUE sets neither.
enum { ARG_IS_INTEGER = 1 << 0, ARG_IS_FLOATING = 1 << 1 };

#endif
