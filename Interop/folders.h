// Folders for the files that a runtime reads or writes.
#ifndef SYCLIT_INTEROP_FOLDERS_H
#define SYCLIT_INTEROP_FOLDERS_H

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <syclit.h>

enum { OPEN_FOLDERS = 16 };

static inline int remove_entry(const char *path, const struct stat *about, int type,
                               struct FTW *where) {
  (void)about, (void)type, (void)where;
  return remove(path);
}

static inline void remove_folder(void *path) {
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static inline char *concatenated(const char *first, const char *second) {
  char *both = t_scratch(PATH_MAX);
  snprintf(both, PATH_MAX, "%s%s", first, second);
  return both;
}

// It is empty, and goes with all that it holds when the scope ends.
static inline const char *new_folder(void) {
  const char *parent = getenv("TMPDIR");
  char *folder = concatenated(parent && *parent ? parent : "/tmp", "/syclit-XXXXXX");
  if (!mkdtemp(folder))
    t_cannot_test("cannot make %s: %m", folder);
  t_defer(remove_folder, folder);
  return folder;
}

#endif
