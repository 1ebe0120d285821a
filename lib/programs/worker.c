// syclit-worker REQUESTS ANSWERS: runs many test programs in one process. The arguments are open
// descriptors.
#include "harness/runner/options.h"
#include "harness/runner/sharing.h"

#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3)
    options_refuse("syclit-worker is for `syclit run` to start");
  return sharing_serve((int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10));
}
