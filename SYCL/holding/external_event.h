#include <syclit/companion.h>

void set_external_event(t_queue queue, t_event event);
