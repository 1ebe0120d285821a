// For companions. An experimental extension keeps its macro's value while it gains calls, so only
// the release tells whether DPC++ has them.
#ifndef SYCLIT_DPCPP_RELEASE_HPP
#define SYCLIT_DPCPP_RELEASE_HPP

#define DPCPP_BUILT_SINCE(date)                                                                    \
  (__LIBSYCL_MAJOR_VERSION > 8 || (__LIBSYCL_MAJOR_VERSION == 8 && __SYCL_COMPILER_VERSION >= date))
#define DPCPP_2025_1 DPCPP_BUILT_SINCE(20250301)
#define DPCPP_2025_3 DPCPP_BUILT_SINCE(20251001)

// clang-tidy reads a companion as plain C++, which has no free function kernels.
#ifdef SYCL_LANGUAGE_VERSION
#define HAS_FUNCTION_KERNELS DPCPP_2025_3
#else
#define HAS_FUNCTION_KERNELS 0
#endif

namespace experimental = sycl::ext::oneapi::experimental;

[[noreturn]] inline void release_lacks_call() {
  t_throw(T_UNSUPPORTED, "this release of the extension lacks the call");
}

#endif
