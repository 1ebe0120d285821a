// Installs each API's hooks.
#include "core.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

static hooks_api *apis;
static char library_path[PATH_MAX];
static const char *ledger_path;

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

// `syclit trace` preloads this library into a program that knows nothing of it.
HOOKS_START static void install_if_traced(void) {
  ledger_path = getenv("SYCLIT_LEDGER");
  if (ledger_path)
    hooks_install();
}

const char *hooks_ledger_path(void) { return ledger_path; }
