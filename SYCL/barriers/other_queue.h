#include <syclit/companion.h>

t_event barrier_on_barrier(t_queue first, t_queue second);
