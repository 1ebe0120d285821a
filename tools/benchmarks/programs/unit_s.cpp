// The unit S is the time to compile this.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int *data = sycl::malloc_shared<int>(64, queue);
  queue.parallel_for(sycl::range<1>(64), [=](sycl::id<1> at) { data[at] = 7; }).wait();
  return data[63] != 7;
}
