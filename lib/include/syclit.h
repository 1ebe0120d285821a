// The one header a test includes. docs/guide/writing-tests.md is the guide.
//
// A test's kernels stand between `#ifdef SYCLIT_DEVICE` and `#else`. That part and the lines above
// it are compiled against lib/device, not against this header.
#ifndef SYCLIT_H
#define SYCLIT_H

// In a companion or a C++ test, SYCL comes first, so that none of our macros reaches its headers.
#if defined(__cplusplus) && __has_include(<sycl/sycl.hpp>) && __has_include("sycl/support.hpp")
#define T_WITH_SYCL
#include "sycl/support.hpp"
#endif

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
#ifdef T_WITH_SYCL
#include <syclit/sycl_objects.h>
#endif

// Last, since it wraps the functions above in macros.
#include <syclit/located.h>

#endif
