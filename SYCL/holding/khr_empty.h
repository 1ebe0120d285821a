#include <syclit/companion.h>

bool khr_empty(t_queue queue);
