#include <syclit/companion.h>

t_event store_then_barrier(t_queue queue, int *to, int value, t_event after);
