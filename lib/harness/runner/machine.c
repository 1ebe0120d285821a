#include "harness/runner/machine.h"

#include "harness/public.h"
#include "harness/runner/verdict.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

// A driver that ran out of room may have removed its unfinished files since.
enum { LEAST_BYTES = 4 << 20, LEAST_FILES = 16 };

static bool is_full(const char *folder) {
  struct statvfs disk;
  return statvfs(folder, &disk) == 0 && !(disk.f_flag & ST_RDONLY) &&
         ((disk.f_blocks && disk.f_bavail * disk.f_frsize < LEAST_BYTES) ||
          (disk.f_files && disk.f_favail < LEAST_FILES));
}

bool machine_blame_full_disk(void) {
  static const char *const variables[] = {"POCL_CACHE_DIR", "CUDA_CACHE_PATH",
                                          "NEO_CACHE_DIR",  "MESA_SHADER_CACHE_DIR",
                                          "SYCL_CACHE_DIR", "TMPDIR"};
  for (size_t i = 0; i < T_COUNT(variables); ++i) {
    const char *folder = getenv(variables[i]);
    if (folder && is_full(folder)) {
      verdict_fail(FAILURE_ERROR, "the disk that holds %s (%s) is full, so the case was not judged",
                   folder, variables[i]);
      return true;
    }
  }
  return false;
}

bool machine_blame_ending(int status) {
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (shared->out_of_memory)
    verdict_fail(FAILURE_ERROR, "the test could not allocate host memory");
  else if (number == SIGKILL)
    verdict_fail(FAILURE_ERROR, "the process was killed from outside, as when memory runs out");
  else if (number == SIGXFSZ || number == SIGXCPU)
    verdict_fail(FAILURE_ERROR, "the process passed its limit on %s: see ulimit",
                 number == SIGXFSZ ? "the size of a file" : "CPU time");
  else
    return false;
  return true;
}
