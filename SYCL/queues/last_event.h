#include <syclit/companion.h>

t_event last_event(t_queue queue);
