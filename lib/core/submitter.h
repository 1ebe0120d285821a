// For a backend whose own lock, and not the driver, lets several threads submit to one queue.
#ifndef SYCLIT_CORE_SUBMITTER_H
#define SYCLIT_CORE_SUBMITTER_H

#include <pthread.h>
#include <stdbool.h>
#include <syclit/notes.h>

// The thread that last submitted to a queue. Starts as zeros.
typedef struct submitter {
  bool known;
  pthread_t thread;
} submitter;

// Call it under the queue's lock.
static inline void submitter_note(submitter *last) {
  if (last->known && !pthread_equal(last->thread, pthread_self()))
    t_note_emulated("several threads on one queue, by a lock");
  *last = (submitter){true, pthread_self()};
}

#endif
