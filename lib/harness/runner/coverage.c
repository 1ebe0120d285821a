#include "harness/runner/coverage.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <syclit/common.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIBRARIES = 64, WRITING_SECONDS = 10 };

typedef void writer(void);
static writer *writers[LIBRARIES];
static atomic_size_t writer_count;

// Not SIGFPE, which PoCL handles and lives through.
static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT};
static struct sigaction earlier[NSIG];

static void *own_symbol(void *library, const struct link_map *map, const char *name) {
  void *symbol = dlsym(library, name), *owner = NULL;
  Dl_info info;
  return symbol && dladdr1(symbol, &info, &owner, RTLD_DL_LINKMAP) && owner == map ? symbol : NULL;
}

// GCC exports no function that writes. It writes from a destructor of a priority that programs may
// not use, which therefore stands first in the library's table.
static writer *first_destructor(const struct link_map *map) {
  for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag == DT_FINI_ARRAY)
      return *(writer **)(map->l_addr + entry->d_un.d_ptr); // NOLINT(performance-no-int-to-ptr)
  return NULL;
}

static void look_at(const struct link_map *map) {
  void *library = map->l_name[0] ? dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (!library)
    return;
  writer *found = (writer *)own_symbol(library, map, "__gcov_dump");
  if (!found && own_symbol(library, map, "__gcov_master"))
    found = first_destructor(map);
  dlclose(library);
  if (found && writer_count < LIBRARIES)
    writers[writer_count++] = found;
}

// In a copy of the process, since a lock that the writing needs may never be released. A library
// that has been unloaded wrote its data then.
void coverage_write(void) {
  size_t count = atomic_exchange(&writer_count, 0);
  pid_t copy = count ? (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) : -1;
  if (copy == 0) {
    signal(SIGALRM, SIG_DFL);
    alarm(WRITING_SECONDS);
    for (size_t i = 0; i < count; ++i)
      if (dladdr((void *)writers[i], &(Dl_info){0}))
        writers[i]();
    _exit(0);
  }
  if (copy > 0)
    waitpid(copy, NULL, 0);
}

// The signal arrives again once this returns, with the stack as it was.
static void write_before_crash(int number) {
  coverage_write();
  sigaction(number, &earlier[number], NULL);
  raise(number);
}

void coverage_watch(void) {
  for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
    look_at(map);
  for (size_t i = 0; i < T_COUNT(crashes) && writer_count; ++i)
    sigaction(crashes[i], &(struct sigaction){.sa_handler = write_before_crash},
              &earlier[crashes[i]]);
}
