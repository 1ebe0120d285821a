// Kernel bundles, with kernel ids and specialization constants.
constexpr sycl::specialization_id<int> constant(1);

sycl::kernel probe(sycl::context &context, sycl::kernel_id &id) {
  auto input = sycl::get_kernel_bundle<sycl::bundle_state::input>(context, {id});
  input.set_specialization_constant<constant>(2);
  return sycl::build(input).get_kernel(id);
}
