#include "harness/runner/proc.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/backend.h>
#include <unistd.h>

size_t proc_threads(pid_t process, pid_t **ids) {
  char pattern[64];
  snprintf(pattern, sizeof pattern, "/proc/%d/task/*", (int)process);
  glob_t found = {0};
  size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
  *ids = t_backend_calloc(count, sizeof **ids);
  for (size_t i = 0; i < count; ++i)
    (*ids)[i] = (pid_t)strtol(basename(found.gl_pathv[i]), NULL, 10);
  globfree(&found);
  return count;
}

void proc_read(pid_t process, pid_t thread, const char *file, char *text, size_t size) {
  char path[96];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", (int)process, (int)thread, file);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, size - 1);
  text[length > 0 ? length : 0] = '\0';
  if (descriptor >= 0)
    close(descriptor);
}

static bool is_in_set(const char *status, const char *set, int signal_number) {
  const char *line = strstr(status, set);
  return line && (strtoull(line + strlen(set), NULL, 16) >> (signal_number - 1)) & 1;
}

bool proc_dies_of(pid_t process, int signal_number) {
  static const int harmless[] = {SIGCHLD, SIGCONT, SIGURG,  SIGWINCH,
                                 SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU};
  for (size_t i = 0; i < sizeof harmless / sizeof *harmless; ++i)
    if (signal_number == harmless[i])
      return false;
  char status[16 << 10];
  proc_read(process, process, "status", status, sizeof status);
  return !is_in_set(status, "\nSigCgt:", signal_number) &&
         !is_in_set(status, "\nSigIgn:", signal_number);
}
