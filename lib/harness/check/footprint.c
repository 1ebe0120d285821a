#include "harness/check/footprint.h"
#include "harness/check/audit.h"
#include "harness/check/counts.h"
#include "harness/runner/proc.h"

#include <dirent.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int64_t entries_of(const char *folder) {
  int64_t count = 0;
  DIR *listing = opendir(folder);
  while (listing && readdir(listing))
    ++count;
  if (listing)
    closedir(listing);
  return count;
}

static int64_t heap_in_use(struct mallinfo2 heap) { return (int64_t)(heap.uordblks + heap.hblkhd); }

// Blocks in a thread's own cache count as in use, so a leak that drew on them would not show.
static void fill_malloc_cache(void) {
  enum { STEP = 16, LARGEST = 1032, PER_SIZE = 8 };
  for (size_t size = STEP + STEP / 2; size <= LARGEST; size += STEP) {
    void *volatile blocks[PER_SIZE];
    for (int i = 0; i < PER_SIZE; ++i)
      blocks[i] = malloc(size);
    for (int i = 0; i < PER_SIZE; ++i)
      free(blocks[i]);
  }
}

footprint footprint_of_driver(void) {
  footprint now = {0};
  hooks_handles handles = hooks_references();
  for (int kind = 0; kind < HOOKS_KIND_COUNT; ++kind)
    now.of[kind] = (audit_unjudged_kinds() >> kind) & 1 ? 0 : (int64_t)handles.of[kind];
  now.of[FOOTPRINT_ALLOCATIONS] = counts_live(hooks_read());
  return now;
}

footprint footprint_take(void) {
  footprint now = footprint_of_driver();
  now.of[FOOTPRINT_THREADS] = entries_of("/proc/self/task");
  now.of[FOOTPRINT_DESCRIPTORS] = entries_of("/proc/self/fd");

  char pages[32];
  proc_read(getpid(), gettid(), "statm", pages, sizeof pages);
  fill_malloc_cache();
  struct mallinfo2 heap = mallinfo2();
  now.of[FOOTPRINT_HEAP] = heap_in_use(heap);
  now.of[FOOTPRINT_MAPPINGS] =
      strtoll(pages, NULL, 10) * sysconf(_SC_PAGESIZE) - (int64_t)(heap.arena + heap.hblkhd);
  return now;
}

const char *footprint_unit(footprint_measure measure) {
  static const char *const units[] = {[FOOTPRINT_ALLOCATIONS] = "driver allocations",
                                      [FOOTPRINT_THREADS] = "threads",
                                      [FOOTPRINT_DESCRIPTORS] = "descriptors",
                                      [FOOTPRINT_HEAP] = "bytes of heap",
                                      [FOOTPRINT_MAPPINGS] = "bytes of address space"};
  return measure < FOOTPRINT_ALLOCATIONS ? hooks_handle_kind_name((hooks_handle_kind)measure)
                                         : units[measure];
}

bool footprint_heap_is_exact(void) {
  const char *tunables = getenv("GLIBC_TUNABLES");
  return tunables && strstr(tunables, "glibc.malloc.tcache_count=0");
}

// A sanitizer's malloc leaves the C library's with nothing.
bool footprint_sees_heap(void) {
  enum { LEAST = 64 << 10 };
  void *volatile block = malloc(LEAST);
  bool seen = heap_in_use(mallinfo2()) >= LEAST;
  free(block);
  return seen;
}
