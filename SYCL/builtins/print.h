#include <syclit/companion.h>

// Makes call `which` of print_formats.h in a kernel, for each of its printed_values, and waits.
void print_in_kernel(t_queue queue, int which, const void *values, size_t count);
