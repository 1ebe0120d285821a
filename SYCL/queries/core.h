// The members of SYCL 2020's platform, device, context, queue, event and kernel: see replies.h.
#include <syclit/companion.h>

const char *core_reply(void **known, const char *request);
