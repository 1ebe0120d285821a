// Host tasks.
void probe(sycl::handler &handler) {
  handler.host_task([] {});
}
