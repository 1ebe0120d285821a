// The one header a test includes. docs/writing-tests.md is the guide.
//
// A test's kernels stand between `#ifdef SYCLIT_DEVICE` and `#else`. That part and the lines above
// it are compiled against lib/device, not against this header.
#ifndef SYCLIT_H
#define SYCLIT_H

#include <syclit/case.h>
#include <syclit/check.h>
#include <syclit/command.h>
#include <syclit/counts.h>
#include <syclit/device.h>
#include <syclit/gate.h>
#include <syclit/kernel.h>
#include <syclit/memory.h>
#include <syclit/native.h>
#include <syclit/queue.h>
#include <syclit/reduction.h>

#ifdef __cplusplus
#include <syclit/cpp_forms.h>
#endif

// Last, since it wraps the functions above in macros.
#include <syclit/located.h>

#endif
