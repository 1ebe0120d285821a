// Sub-buffers.
void ask() {
  sycl::buffer<int> whole{sycl::range<1>(2)};
  sycl::buffer<int> part(whole, sycl::id<1>(0), sycl::range<1>(1));
}
