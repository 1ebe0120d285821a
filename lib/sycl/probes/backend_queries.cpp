// get_backend() of objects other than a device.
bool probe(sycl::context &context, sycl::queue &queue, sycl::event &event) {
  return context.get_backend() == queue.get_backend() && event.get_backend() == queue.get_backend();
}
