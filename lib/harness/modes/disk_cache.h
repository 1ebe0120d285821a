// A disk cache of DPC++'s that is this program's own, and what the runtime does with it.
#ifndef SYCLIT_HARNESS_MODES_DISK_CACHE_H
#define SYCLIT_HARNESS_MODES_DISK_CACHE_H

#include <stdbool.h>

// Makes an empty folder, removed when this process exits, for the runtimes that start from now on.
void disk_cache_open(void);

// Starts to watch the programs that the cache holds now. The others tell what has happened since.
void disk_cache_watch(void);
bool disk_cache_has_grown(void);
bool disk_cache_was_read(void);

#endif
