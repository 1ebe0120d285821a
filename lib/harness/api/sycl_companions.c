// Finds a call in the program's companions, and loads the one that has it.
// docs/internals/protocol.md describes the listing.
#include "harness/check/check.h"
#include "harness/runner/verdict.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/backend.h>
#include <syclit/companion.h>
#include <syclit/journal.h>
#include <syclit/sycl_backend.h>

enum { NAME, SOURCE, LIBRARY, CLAIM, PREFIX, CALLS, ERRORS, FIELD_COUNT };
typedef const char *companion[FIELD_COUNT];

struct known {
  const char *program, *name;
  t_any_function *function;
  struct known *older;
};

static struct {
  const char *program;   // A shared worker has run others.
  char folder[PATH_MAX]; // Where relative paths start.
  const char *first, *end;
} listing;

static void read_listing(void) {
  const char *program = listing.program = options.program;
  listing.first = NULL;
  char *text = NULL;
  size_t size = 0;
  if (t_backend_read(program, ".companions", &text, &size) != T_OK)
    return;
  listing.end = text + size;
  const char *folder = strsep(&text, "\n"), *slash = strrchr(program, '/');
  int kept = folder[0] == '/' || !slash ? 0 : (int)(slash + 1 - program);
  snprintf(listing.folder, sizeof listing.folder, "%.*s%s", kept, program, folder);
  listing.first = text;
}

// Finds the companion one of whose fields has this word, with a space on each side.
static bool find(int field, const char *word, companion found) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  t_sycl_lender();
  pthread_mutex_lock(&lock);
  if (listing.program != options.program)
    read_listing();
  pthread_mutex_unlock(&lock);
  char spaced[NAME_MAX];
  snprintf(spaced, sizeof spaced, " %s ", word);
  for (const char *at = listing.first; at && at < listing.end;) {
    for (int i = 0; i < FIELD_COUNT; ++i) {
      found[i] = at < listing.end ? at : "";
      at += at < listing.end ? strlen(at) + 1 : 0;
    }
    if (strstr(found[field], spaced))
      return true;
  }
  return false;
}

static void path_of(companion found, int library, char path[static 2 * PATH_MAX]) {
  bool absolute = found[library][0] == '/';
  snprintf(path, (size_t)2 * PATH_MAX, "%s/%s", absolute ? "" : listing.folder,
           found[library] + absolute);
}

// Not even TRY may go on from this: there is no function to call.
static T_NORETURN void refuse(companion found, const char *what, const char *details) {
  verdict_fail(FAILURE_REFUSED, "%s %s:\n%s", found[SOURCE], what, details);
  t_stop();
}

// The library stays loaded, since the runtime keeps pointers into it. It is bound lazily, so that a
// function which the runtime lacks costs only the companion that calls it.
static void *symbol_of(companion found, int field, const char *name) {
  char path[2 * PATH_MAX], symbol[NAME_MAX];
  path_of(found, field, path);
  void *library = dlopen(path, RTLD_LAZY);
  if (!library)
    refuse(found, "does not load", dlerror());
  snprintf(symbol, sizeof symbol, "%s%s", found[PREFIX], name);
  return dlsym(library, symbol);
}

static void require_usable(companion found) {
  const char *(*lacks)(void) = found[CLAIM][0] ? symbol_of(found, CLAIM, "") : NULL;
  const char *lacking = lacks ? lacks() : NULL;
  if (lacking)
    t_skip("the implementation does not claim %s", lacking);
  if (found[ERRORS][0])
    refuse(found, "does not compile, though the implementation claims all that it needs",
           found[ERRORS]);
}

static t_any_function *load_function(const char *name) {
  companion found = {0};
  if (!find(CALLS, name, found))
    t_cannot_test("no companion has a DEFINE_CALL for %s; a companion is NAME.sycl.cc, beside a "
                  "NAME.h that the test includes",
                  name);
  require_usable(found);
  t_any_function *(*get)(void) = symbol_of(found, LIBRARY, name);
  if (!get)
    t_cannot_test("an #if leaves %s out of %s; give that file a NEEDS line", name, found[SOURCE]);
  return get();
}

// The loader's lock would make threads take turns at each call, and so hide their races.
t_any_function *t_companion_function(const char *name) {
  static _Atomic(struct known *) newest;
  hooks_journal_note("companion", NULL, 0);
  for (const struct known *known = newest; known && known->program == options.program;
       known = known->older)
    if (strcmp(known->name, name) == 0)
      return known->function;
  t_any_function *function = load_function(name);
  struct known *known = t_backend_calloc(1, sizeof *known);
  *known = (struct known){options.program, name, function, newest};
  while (!atomic_compare_exchange_weak(&newest, &known->older, known))
    continue;
  return function;
}

const char *t_companion_library(const char *name) {
  companion found = {0};
  if (!find(NAME, name, found))
    t_cannot_test("the test has no companion %s.sycl.cc, beside a %s.h that it includes", name,
                  name);
  require_usable(found);
  char *path = t_scratch((size_t)2 * PATH_MAX);
  path_of(found, LIBRARY, path);
  return path;
}
