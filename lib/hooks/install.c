// Installs each API's hooks, and holds the limits that they present.
#include "core.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static hooks_api *apis;
static char library_path[PATH_MAX];
static _Atomic size_t item_sizes[3];

// Done at load time, as the loader's path may be relative to a folder that the program leaves.
HOOKS_REGISTRATION static void find_library(void) {
  Dl_info info;
  if (!dladdr(&apis, &info) || !realpath(info.dli_fname, library_path))
    library_path[0] = '\0';
}

const char *hooks_library_path(void) { return library_path; }

void hooks_api_register(hooks_api *api) {
  api->next = apis;
  apis = api;
}

static void install_all(void) {
  for (const hooks_api *api = apis; api; api = api->next)
    api->install();
}

void hooks_install(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_all);
}

void hooks_present_item_sizes(const size_t sizes[3]) {
  for (int i = 0; i < 3; i++)
    item_sizes[i] = sizes ? sizes[i] : 0;
}

bool hooks_presented_item_sizes(size_t sizes[3]) {
  if (!item_sizes[0])
    return false;
  for (int i = 0; i < 3; i++)
    sizes[i] = item_sizes[i];
  return true;
}
