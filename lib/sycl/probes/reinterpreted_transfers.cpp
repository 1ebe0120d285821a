// handler::copy and handler::fill on an accessor to a reinterpreted buffer.
void probe(sycl::handler &handler, sycl::accessor<int, 1, sycl::access_mode::read> &from,
           sycl::accessor<int, 2, sycl::access_mode::write> &to) {
  handler.copy(from, to);
}

void ask() {
  const int value = 0;
  sycl::buffer<unsigned char> bytes{sycl::range<1>(sizeof value)};
  auto ints = bytes.reinterpret<int, 1>(sycl::range<1>(1));
  sycl::queue().submit([&](sycl::handler &handler) {
    handler.copy(&value, sycl::accessor(ints, handler, sycl::write_only));
  });
}
