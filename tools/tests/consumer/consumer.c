// A program of another project, built on the installed library.
#include <syclit.h>

CASE(fill, RULE(queue_wait), "A fill has happened once its queue has finished") {
  t_queue queue = t_queue_new();
  t_mem data = t_device_array(int, 64);
  t_fill(queue, data, int, 5, NOW);
  t_finish(queue);
  EXPECT_EACH(data, int, 5);
}
