// set_final_data to anything but a pointer.
void probe(sycl::buffer<int> &buffer, int *end) {
  buffer.set_final_data(std::make_reverse_iterator(end));
  buffer.set_final_data(std::weak_ptr<int>());
}
