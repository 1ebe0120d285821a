// DPC++'s caches of programs, in memory and on disk, change no result: under threads, when they
// evict, and when their files are damaged.
// REQUIRES: sycl && dpcpp
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../../Interop/folders.h"
#include "routes.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/process.h>
#include <syclit/sycl.h>
#include <unistd.h>

enum { THREADS = 4 };

typedef enum damage { NONE, EMPTIED, HALVED, REMOVED, MISCOUNTED, LOCKED } damage;

// nftw passes no data. Only one walk is made at a time.
static struct {
  const char *pattern;
  damage damage;
  size_t files;
} walk;

static int visit_file(const char *path, const struct stat *about, int type, struct FTW *where) {
  if (type != FTW_F || fnmatch(walk.pattern, path + where->base, 0) != 0)
    return 0;
  ++walk.files;
  if (walk.damage == EMPTIED || walk.damage == HALVED)
    return truncate(path, walk.damage == HALVED ? about->st_size / 2 : 0);
  if (walk.damage == REMOVED)
    return remove(path);
  if (walk.damage == NONE)
    return 0;
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%.*s.lock", (int)(strrchr(path, '.') - path), path);
  int file = open(walk.damage == LOCKED ? name : path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  bool written = walk.damage == LOCKED || write(file, "\xff\xff\xff\xff\xff\xff\xff\xff", 8) == 8;
  return close(file) != 0 || !written;
}

static size_t damage_files(const char *pattern, damage how) {
  walk.pattern = pattern, walk.damage = how, walk.files = 0;
  const char *folder = getenv("SYCL_CACHE_DIR");
  ASSERT(folder && nftw(folder, visit_file, OPEN_FOLDERS, FTW_PHYS) == 0);
  return walk.files;
}

// Gives the setting of SYCL_CACHE_DIR for a new, empty folder.
static const char *new_cache(void) { return concatenated("SYCL_CACHE_DIR=", new_folder()); }
#define ON_DISK(cache) "SYCL_CACHE_PERSISTENT=1", cache

static void require_disk_cache(void) {
  if (t_device()->api == T_CUDA)
    t_inapplicable("DPC++ keeps no program for CUDA on the disk");
}

// A context keeps what it has built, so only a new one goes to the disk.
static void in_new_context(program kind, route by, int value) {
  t_scope scope = t_scope_begin();
  t_context_new();
  expect_program(t_queue_new(), kind, by, value);
  t_scope_end(scope);
}

static void write_and_read(void *data) {
  for (program kind = 0; kind < PROGRAM_COUNT; ++kind) {
    for (route by = 0;
         by < (t_thorough() ? ROUTE_COUNT : LINKED) && (*(unsigned *)data & ONLY(kind)); ++by) {
      t_row("%s, by %s", program_names[kind], route_names[by]);
      in_new_context(kind, by, 3);
      if (kind == CONSTANT || t_thorough())
        in_new_context(kind, by, 5);
    }
  }
  t_row("%s", "");
  EXPECT_GE(damage_files("*.bin", NONE), 1);
}

// https://github.com/intel/llvm/pull/4724
CASE(on_disk, RULE(sycl_program_cache),
     "Each kind of program gives the same result when it is written to the disk and read back") {
  require_disk_cache();
  // A program that calls a device library is cached as several images.
  unsigned sets[] = {ONLY(PROGRAM_COUNT) - 1 - ONLY(BFLOAT16), ONLY(BFLOAT16)};
  for (size_t s = 0; s < T_COUNT(sets); ++s) {
    ROW("%s", s ? "bfloat16" : "other programs");
    const char *cache = new_cache();
    if (IN_PROCESS(write_and_read, &sets[s], sizeof *sets, ENVIRONMENT(ON_DISK(cache))) &&
        t_thorough())
      IN_PROCESS(write_and_read, &sets[s], sizeof *sets, ENVIRONMENT(ON_DISK(cache)));
  }
}

typedef struct crowd {
  t_queue queues[THREADS];
  int rounds;
} crowd;

// Threads ask at once for one program and then for others, each with one of two constants.
static void take_turns(size_t thread, void *data) {
  const crowd *all = data;
  for (int round = 0; round < all->rounds; ++round) {
    program kind = round && (thread + round) % 2 ? CONSTANT : PLAIN;
    expect_program(all->queues[thread], kind, thread == 3 ? EXECUTABLE : IMPLICIT, thread / 2);
  }
}

static void from_threads(void *data) {
  crowd all = {.rounds = *(int *)data};
  for (size_t thread = 0; thread < THREADS; ++thread)
    all.queues[thread] = t_queue_new();
  bundle early = bundle_by(EXECUTABLE, NULL, ONLY(MATH_LIBRARY), 0);
  t_parallel(THREADS, take_turns, &all);
  expect_result(all.queues[0], early, MATH_LIBRARY, 3); // It may have been evicted meanwhile.
}

CASE(threads_and_eviction, RULE(sycl_program_cache),
     "Threads get the right programs at once, though a cache is off or evicts at each build") {
  const char *cache = new_cache();
  const struct {
    const char *name, *const *environment;
  } rows[] = {
      {"both caches evict", ENVIRONMENT(ON_DISK(cache), "SYCL_CACHE_MAX_SIZE=1",
                                        "SYCL_IN_MEM_CACHE_EVICTION_THRESHOLD=1")},
      {"the memory cache evicts", ENVIRONMENT("SYCL_IN_MEM_CACHE_EVICTION_THRESHOLD=1")},
      {"only the disk", ENVIRONMENT(ON_DISK(cache), "SYCL_CACHE_IN_MEM=0")},
      {"no cache", ENVIRONMENT("SYCL_CACHE_IN_MEM=0")},
      {"a folder that cannot be made", ENVIRONMENT(ON_DISK("SYCL_CACHE_DIR=/dev/null/cache"))},
  };
  int rounds = t_thorough() ? 6 : 2;
  IN_ROW ("the usual cache")
    from_threads(&rounds);
  for (size_t r = 0; r < (t_thorough() ? T_COUNT(rows) : 1); ++r)
    IN_ROW ("%s", rows[r].name)
      IN_PROCESS(from_threads, &rounds, sizeof rounds, rows[r].environment);
}

// Keys that a weak hash or comparison confuses: no constant at all, small ones, and ones whose
// bytes are the same in another order or cancel out.
static void with_alike_keys(void *data) {
  (void)data;
  const int values[] = {0, 1, 2, 3, 256, 257, 4, 5, 6, 7, 1 << 16, -1};
  t_queue queue = t_queue_new();
  for (int pass = 0; pass < 2; ++pass) {
    expect_program(queue, PLAIN, IMPLICIT, 3);
    for (size_t v = 0; v < (t_thorough() ? T_COUNT(values) : 6); ++v)
      expect_program(queue, CONSTANT, IMPLICIT, values[v]);
  }
}

CASE(alike_keys, RULE(sycl_program_cache),
     "Programs that differ in little each give their own result, when built and when found again") {
  IN_ROW ("a limit that is never reached")
    IN_PROCESS(with_alike_keys,
               .environment = ENVIRONMENT("SYCL_IN_MEM_CACHE_EVICTION_THRESHOLD=1000000000"));
  if (!t_thorough())
    return;
  IN_ROW ("the usual cache")
    with_alike_keys(NULL);
  IN_ROW ("only the disk")
    IN_PROCESS(with_alike_keys,
               .environment = ENVIRONMENT(ON_DISK(new_cache()), "SYCL_CACHE_IN_MEM=0"));
}

static void on_each_half(void *data) {
  (void)data;
  const devices sets[] = {"b", "ab", "ba", "a"};
  t_context whole = t_context_current();
  for (size_t s = 0; s < T_COUNT(sets); ++s) {
    t_row("for %s", sets[s]);
    t_context first = t_context_derived(whole, T_CONTEXT_OF_PARTS);
    bundle built = bundle_by(BUILT, sets[s], ONLY(CONSTANT), 3);
    for (const char *letter = sets[s]; *letter; ++letter) {
      t_context_use(*letter == 'a' ? first : t_context_derived(first, T_SAME_CONTEXT_LAST_DEVICE));
      expect_result(t_queue_new(), built, CONSTANT, 3);
    }
  }
}

CASE(several_devices, RULE(sycl_program_cache),
     "A program for several devices is right though the disk holds it for only some of them") {
  require_disk_cache();
  IN_PROCESS(on_each_half, .environment = ENVIRONMENT(ON_DISK(new_cache())));
}

static const struct {
  const char *name, *pattern;
  damage damage;
} damages[] = {
    {"a lock left behind", "*.bin", LOCKED},
    {"half a key", "*.src", HALVED},
    {"no binary", "*.bin", REMOVED},
    {"half a binary", "*.bin", HALVED},
    {"no key", "*.src", REMOVED},
    {"an empty key", "*.src", EMPTIED},
    {"an empty binary", "*.bin", EMPTIED},
    {"a wrong size in a key", "*.src", MISCOUNTED},
    {"a wrong size in a binary", "*.bin", MISCOUNTED},
};

static void after_damage(void *data) {
  for (size_t d = 0; d < T_COUNT(damages); ++d) {
    if (!(*(unsigned *)data & 1U << d))
      continue;
    t_row("%s", damages[d].name);
    damage_files("*", REMOVED);
    in_new_context(PLAIN, IMPLICIT, 3);
    EXPECT_GE(damage_files(damages[d].pattern, damages[d].damage), 1);
    in_new_context(PLAIN, IMPLICIT, 3);
  }
}

CASE(damaged_files, RULE(sycl_program_cache),
     "A program whose files in the cache were cut short or lost is built again") {
  require_disk_cache();
  unsigned first_four = 15;
  if (!t_thorough())
    IN_PROCESS(after_damage, &first_four, sizeof first_four, ENVIRONMENT(ON_DISK(new_cache())));
  for (size_t d = 0; d < T_COUNT(damages) && t_thorough(); ++d)
    IN_ROW ("%s", damages[d].name)
      IN_PROCESS(after_damage, &(unsigned){1U << d}, sizeof(unsigned),
                 ENVIRONMENT(ON_DISK(new_cache())));
}

static void fail_to_build(size_t thread, void *data) {
  (void)data;
  for (route by = 0; by < ROUTE_COUNT; ++by)
    EXPECT_ERROR(T_ERR_BUILD, CALL(run_program, t_queue_new(),
                                   bundle_by((by + thread) % ROUTE_COUNT, NULL, ONLY(PLAIN), 0),
                                   PLAIN, 0, NULL));
}

static void fail_from_threads(void *data) { t_parallel(THREADS, fail_to_build, data); }

CASE(failed_build, RULE(sycl_failed_build),
     "A build that fails is errc::build for each thread that waits for it, and each time after",
     NEEDS(T_OPENCL)) {
  IN_PROCESS(fail_from_threads,
             .environment = ENVIRONMENT("SYCL_PROGRAM_COMPILE_OPTIONS=-no-such-option"));
}
