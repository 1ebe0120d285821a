// NEEDS: SYCL_KHR_QUEUE_EMPTY_QUERY
#include "khr_empty.h"

DEFINE_CALL(bool, khr_empty, t_queue queue) { return t_sycl(queue).khr_empty(); }
