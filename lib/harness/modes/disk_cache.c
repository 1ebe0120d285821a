#include "harness/modes/disk_cache.h"

#include "harness/check/check.h"

#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

static char folder[PATH_MAX];
static pid_t owner;
static int watcher = -1;
static size_t programs;

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *where) {
  (void)about, (void)type, (void)where;
  remove(path);
  return 0;
}

static void remove_folder(void) {
  if (getpid() == owner) // A worker inherits this handler.
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void disk_cache_open(void) {
  const char *parent = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/syclit-cache-XXXXXX", parent && parent[0] ? parent : "/tmp");
  if (!mkdtemp(folder)) {
    fprintf(stderr, "syclit: cannot make %s for the disk cache: %m\n", folder);
    exit(2);
  }
  owner = getpid();
  atexit(remove_folder);
  setenv("SYCL_CACHE_PERSISTENT", "1", true);
  setenv("SYCL_CACHE_DIR", folder, true);
}

static int watch_entry(const char *path, const struct stat *about, int type, struct FTW *where) {
  (void)about;
  if (type != FTW_F || fnmatch("[0-9]*.bin", path + where->base, 0) != 0)
    return 0;
  ++programs;
  return inotify_add_watch(watcher, path, IN_ACCESS) < 0;
}

static void watch_programs(void) {
  programs = 0;
  if (watcher < 0 || nftw(folder, watch_entry, OPEN_FOLDERS, FTW_PHYS) != 0)
    t_cannot_test("cannot watch the disk cache in %s: %m", folder);
}

void disk_cache_watch(void) {
  if (watcher >= 0)
    close(watcher);
  watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  watch_programs();
}

bool disk_cache_has_grown(void) {
  size_t before = programs;
  watch_programs();
  return programs > before;
}

bool disk_cache_was_read(void) {
  char event[sizeof(struct inotify_event) + NAME_MAX + 1];
  return read(watcher, event, sizeof event) > 0;
}
