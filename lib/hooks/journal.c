// Writes the journal. Memory goes to a second file, FILE.bytes, and an entry says where it lies.
#include "core.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <syclit/journal.h>
#include <unistd.h>

enum { LARGEST_BLOCK = 32 << 20, MOST_BYTES = 512 << 20, MOST_ENTRIES = 200000 };

static FILE *entries;
static int blocks = -1;
static size_t entry_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool at_boundary, writing;

HOOKS_REGISTRATION static void open_journal(void) {
  const char *path = getenv("SYCLIT_JOURNAL");
  char *beside = NULL;
  if (!path || !path[0] || asprintf(&beside, "%s.bytes", path) < 0)
    return;
  blocks = open(beside, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  entries = blocks < 0 ? NULL : fopen(path, "ae");
  if (!entries)
    fprintf(stderr, "syclit: cannot write SYCLIT_JOURNAL, %s: %m\n", path);
  free(beside);
}

bool hooks_journal_is_open(void) { return entries; }
void hooks_journal_boundary(void) { at_boundary = true; }

void hooks_journal_begin(const char *kind) {
  if (!entries)
    return;
  pthread_mutex_lock(&lock);
  writing = ++entry_count <= MOST_ENTRIES;
  hooks_journal_field("record=%s", entry_count < MOST_ENTRIES ? kind : "full");
  hooks_journal_field("process=%d", getpid());
  if (gettid() != getpid())
    hooks_journal_field("thread=%d", gettid());
  if (at_boundary)
    hooks_journal_field("first=1");
  at_boundary = false;
  if (!writing)
    pthread_mutex_unlock(&lock);
}

void hooks_journal_field(const char *format, ...) {
  if (!writing)
    return;
  va_list values;
  va_start(values, format);
  vfprintf(entries, format, values);
  va_end(values);
  fputc('\0', entries);
}

// The kernel reads the memory, so a bad address gives an error and not a signal.
void hooks_journal_bytes(const char *key, const void *bytes, size_t size) {
  if (!writing || !bytes || size > LARGEST_BLOCK)
    return;
  int program_errno = errno;
  const size_t page = 4096;
  off_t start = lseek(blocks, 0, SEEK_END);
  size_t done = 0;
  while (done < size && start < MOST_BYTES) {
    size_t part = page - ((uintptr_t)bytes + done) % page;
    ssize_t written =
        write(blocks, (const char *)bytes + done, part < size - done ? part : size - done);
    if (written <= 0)
      break;
    done += (size_t)written;
  }
  if (done || !size)
    hooks_journal_field("%s=%lld+%zu", key, (long long)start, done);
  errno = program_errno;
}

void hooks_journal_end(void) {
  if (!writing)
    return;
  fputc('\0', entries);
  fflush(entries);
  writing = false;
  pthread_mutex_unlock(&lock);
}

void hooks_journal_note(const char *kind, const void *address, size_t size) {
  hooks_journal_begin(kind);
  hooks_journal_field("address=%zu", (size_t)address);
  hooks_journal_field("size=%zu", size);
  hooks_journal_bytes("bytes", address, size);
  hooks_journal_end();
}
