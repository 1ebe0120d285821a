// Running out of host memory in our own code, which must not look like a driver's crash.
#include "core.h"

#include <stdio.h>
#include <unistd.h>

static void (*report)(void);

void hooks_on_out_of_memory(void (*handler)(void)) { report = handler; }

void hooks_out_of_memory(void) {
  fputs("syclit: out of host memory\n", stderr);
  if (report)
    report();
  _exit(2);
}
