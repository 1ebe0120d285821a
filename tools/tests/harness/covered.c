// Cases that call a library built with --coverage, and then end their worker in each way.
#include <syclit.h>

#include <dlfcn.h>
#include <stdlib.h>

static void call_library(void) {
  void (*function)(void) = (void (*)(void))dlsym(RTLD_DEFAULT, "covered");
  ASSERT(function != NULL);
  function();
}

CASE(passes, RULE(depends_on), "A fixture") { call_library(); }

CASE(retires, RULE(depends_on), "A fixture") {
  call_library();
  t_retire_process();
}

CASE(fails, RULE(depends_on), "A fixture") {
  call_library();
  EXPECT(false);
}

CASE(crashes, RULE(depends_on), "A fixture") {
  call_library();
  abort();
}
