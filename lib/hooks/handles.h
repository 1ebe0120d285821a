// How each API's hooks keep the ledger of handles. A handle whose making they did not see is
// ignored, so a call that is not hooked can hide a leak but cannot invent one.
#ifndef SYCLIT_HOOKS_HANDLE_LEDGER_H
#define SYCLIT_HOOKS_HANDLE_LEDGER_H

#include "core.h"

#include <syclit/hooks_handles.h>

// `owner` is a context whose end destroys the handle too, or NULL. A null handle is ignored.
void hooks_handle_made(hooks_handle_kind kind, const void *handle, const void *owner);
// These say whether the ledger had the handle.
bool hooks_handle_retained(hooks_handle_kind kind, const void *handle);
// Another thread may be given a handle the moment it is gone, so call this before the driver. If
// the driver then refuses, the handle stays out of the ledger: its holder did what it could.
bool hooks_handle_released(hooks_handle_kind kind, const void *handle);
bool hooks_handle_is_held(hooks_handle_kind kind, const void *handle);
void hooks_handles_end_with(const void *owner);

#endif
