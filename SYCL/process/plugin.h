// What each library of this folder offers, as a plug-in with kernels of its own.
#ifndef SYCLIT_SYCL_PROCESS_PLUGIN_H
#define SYCLIT_SYCL_PROCESS_PLUGIN_H

#include <dlfcn.h>
#include <stdio.h>
#include <syclit/companion.h>

T_BEGIN_C

// A call's exception, if it had one.
typedef struct mishap {
  bool happened, is_sycl;
  char what[256];
} mishap;

// Each kernel gives 1000 times its library's number, plus its argument.
typedef enum plugin_kernel {
  OWN_KERNEL, // No other library has one of this name...
  BUNDLED,    // ...and this is the same, from a kernel bundle.
  NAMESAKE,   // Each library has one of this name.
  // Only the third library has these two, and it has no others.
  STATEFUL, // Its argument is a specialization constant, which passes through a bfloat16. It
            // adds all those that came before in this context, from a device_global.
  FREE_FUNCTION,
} plugin_kernel;

enum { PLUGIN_LACKS_IT = -1 };
int plugin_run(t_queue queue, plugin_kernel kernel, int argument, mishap *error);
// How many of the process's kernel ids have this in their names.
int plugin_count_kernels(const char *part, mishap *error);

T_END_C

#ifdef __cplusplus
template <class Work> void catching(mishap *error, Work work) {
  try {
    work();
  } catch (const std::exception &thrown) {
    *error = {true, dynamic_cast<const sycl::exception *>(&thrown) != nullptr, ""};
    snprintf(error->what, sizeof error->what, "%s", thrown.what());
  }
}
#else
#define SYMBOL(library, name) ((__typeof__(name) *)dlsym(library, #name))
#define EXPECT_NO_MISHAP(error) EXPECT_THAT(!(error).happened, "an exception: %s", (error).what)

static inline void *library_at(const char *path) {
  void *library = dlopen(path, RTLD_LAZY);
  ASSERT(EXPECT_THAT(library != NULL, "%s", library ? "" : dlerror()));
  return library;
}
#endif

#endif
