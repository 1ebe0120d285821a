// What a test can make every driver seem to be: small in its limits, or short of memory.
#include "core.h"

#include <pthread.h>

static _Atomic size_t item_sizes[3];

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

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
  uint64_t countdown, refused;
  bool lasting;
} failure;

uint64_t hooks_fail_allocations(uint64_t nth, bool lasting) {
  pthread_mutex_lock(&lock);
  uint64_t refused = failure.refused;
  failure.countdown = nth;
  failure.lasting = lasting;
  failure.refused = 0;
  pthread_mutex_unlock(&lock);
  return refused;
}

bool hooks_allocation_fails(void) {
  pthread_mutex_lock(&lock);
  bool fails = failure.countdown == 1;
  if (failure.countdown > 1 || (fails && !failure.lasting))
    failure.countdown--;
  failure.refused += fails;
  pthread_mutex_unlock(&lock);
  return fails;
}
