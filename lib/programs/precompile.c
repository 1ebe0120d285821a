// syclit-precompile DEVICE STEM...: has the driver build each module, which fills its disk cache.
#include "harness/api/subject.h"

#include <stdio.h>

int main(int argc, char **argv) {
  void *context = NULL;
  if (argc < 2 || subject_open(argv[1]) != T_OK ||
      subject.backend->context_new(subject.device, &context) != T_OK) {
    fprintf(stderr, "usage: syclit-precompile DEVICE STEM...\n%s\n", t_error_text());
    return 2;
  }
  for (int i = 2; i < argc; ++i) {
    void *module = NULL;
    // One that does not build is the result of the test that it belongs to.
    if (subject.backend->module_new(context, argv[i], &module) == T_OK)
      subject.backend->release(T_OBJECT_MODULE, module);
  }
  subject.backend->release(T_OBJECT_CONTEXT, context);
  return 0;
}
