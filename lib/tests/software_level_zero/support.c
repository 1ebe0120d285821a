#include "software.h"

#include <stdio.h>
#include <stdlib.h>

pthread_mutex_t big_lock = PTHREAD_MUTEX_INITIALIZER;

void unlock_on_return(const int *unused) {
  (void)unused;
  pthread_mutex_unlock(&big_lock);
}

void violation(const char *call, const char *duty) {
  fprintf(stderr, "software Level Zero: violation in %s: %s\n", call, duty);
  abort();
}

void *zeroed(size_t size) {
  void *block = calloc(1, size ? size : 1);
  if (!block)
    abort();
  return block;
}

void chain_add(chain *to, command *added) {
  added->next = NULL;
  *(to->first ? &to->last->next : &to->first) = added;
  to->last = added;
}
