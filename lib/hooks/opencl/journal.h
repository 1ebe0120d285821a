// OpenCL's calls in the journal of <syclit/journal.h>.
#ifndef SYCLIT_HOOKS_OPENCL_JOURNAL_H
#define SYCLIT_HOOKS_OPENCL_JOURNAL_H

#include "call.h"

// Before the driver has the call, so that one which never returns is there too...
void hooks_opencl_journal_call(const opencl_call *call, const opencl_parameter *list, size_t count);
// ...and after.
void hooks_opencl_journal_result(const opencl_call *call, const opencl_parameter *list,
                                 size_t count);

#endif
