#include <syclit/companion.h>

t_event submit_tag(t_queue queue);
// Whether a queue that is not profiled takes tags too.
bool tags_need_no_profiling(void);
