// What a kernel prints through a stream.
#ifndef SYCL_STREAMS_OUTPUT_H
#define SYCL_STREAMS_OUTPUT_H

#include "../../Interop/builtins/capture.h"
#include "stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A token leaves out what its kind does not use, and `printed` fills in the sizes.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

// The output once the queue is idle.
static inline char *printed(const capture *caught, t_queue queue, printing what) {
  what.items += !what.items;
  what.total_bytes = what.total_bytes ? what.total_bytes : 4096;
  what.item_bytes = what.item_bytes ? what.item_bytes : 256;
  CALL(print_tokens, queue, what, NOW);
  t_finish(queue);
  return captured(caught);
}

#endif
