// sycl::span, and so reductions of arrays.
auto probe(int *data) { return sycl::reduction(sycl::span<int, 2>(data, 2), sycl::plus<int>()); }
