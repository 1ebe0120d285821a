#include "harness/runner/notes.h"

#include "core/notes.h"
#include "harness/public.h"
#include "harness/runner/rows.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <string.h>

static void keep_emulated(const char *what) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  size_t at = 0, size = strlen(what) + 1;
  while (at < shared->emulated_bytes && strcmp(shared->emulated + at, what) != 0)
    at += strlen(shared->emulated + at) + 1;
  if (at == shared->emulated_bytes && size <= sizeof shared->emulated - at) {
    memcpy(shared->emulated + at, what, size);
    shared->emulated_bytes += size;
  }
  pthread_mutex_unlock(&lock);
}

static void keep_reference(void) {
  if (!rows_note_reference())
    shared->by_reference = true;
}

void notes_keep(void) { notes_listen(keep_emulated, keep_reference); }
