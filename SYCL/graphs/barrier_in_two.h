#include <syclit/companion.h>

// Records `*data *= 10`, a barrier and `*data += digit` into a new graph, and runs that.
void append_by_graph(t_queue queue, int *data, int digit);
