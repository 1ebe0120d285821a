// Every aspect that some implementation has: those of SYCL 2020, and then the extensions'.
// clang-format off
#define ASPECTS(X) \
  X(cpu) X(gpu) X(accelerator) X(custom) X(emulated) X(host_debuggable) X(fp16) X(fp64) \
  X(atomic64) X(image) X(online_compiler) X(online_linker) X(queue_profiling) \
  X(usm_device_allocations) X(usm_host_allocations) X(usm_atomic_host_allocations) \
  X(usm_shared_allocations) X(usm_atomic_shared_allocations) X(usm_system_allocations) \
  X(ext_intel_current_clock_throttle_reasons) X(ext_intel_device_id) \
  X(ext_intel_device_info_luid) X(ext_intel_device_info_node_mask) X(ext_intel_device_info_uuid) \
  X(ext_intel_esimd) X(ext_intel_fan_speed) X(ext_intel_free_memory) X(ext_intel_gpu_eu_count) \
  X(ext_intel_gpu_eu_count_per_subslice) X(ext_intel_gpu_eu_simd_width) \
  X(ext_intel_gpu_hw_threads_per_eu) X(ext_intel_gpu_slices) X(ext_intel_gpu_subslices_per_slice) \
  X(ext_intel_legacy_image) X(ext_intel_matrix) X(ext_intel_max_mem_bandwidth) \
  X(ext_intel_memory_bus_width) X(ext_intel_memory_clock_rate) X(ext_intel_pci_address) \
  X(ext_intel_power_limits) X(ext_intel_spill_memory_size) X(ext_oneapi_async_memory_alloc) \
  X(ext_oneapi_atomic16) X(ext_oneapi_ballot_group) X(ext_oneapi_bindless_images) \
  X(ext_oneapi_bindless_images_1d_usm) X(ext_oneapi_bindless_images_2d_usm) \
  X(ext_oneapi_bindless_images_gather) X(ext_oneapi_bindless_images_sample_1d_usm) \
  X(ext_oneapi_bindless_images_sample_2d_usm) X(ext_oneapi_bindless_images_shared_usm) \
  X(ext_oneapi_bindless_sampled_image_fetch_1d) X(ext_oneapi_bindless_sampled_image_fetch_1d_usm) \
  X(ext_oneapi_bindless_sampled_image_fetch_2d) X(ext_oneapi_bindless_sampled_image_fetch_2d_usm) \
  X(ext_oneapi_bindless_sampled_image_fetch_3d) X(ext_oneapi_cubemap) \
  X(ext_oneapi_cubemap_seamless_filtering) X(ext_oneapi_cuda_async_barrier) \
  X(ext_oneapi_cuda_cluster_group) X(ext_oneapi_exportable_device_mem) \
  X(ext_oneapi_external_memory_import) X(ext_oneapi_external_semaphore_import) \
  X(ext_oneapi_fixed_size_group) X(ext_oneapi_graph) X(ext_oneapi_image_array) \
  X(ext_oneapi_is_component) X(ext_oneapi_is_composite) X(ext_oneapi_limited_graph) \
  X(ext_oneapi_mipmap) X(ext_oneapi_mipmap_anisotropy) X(ext_oneapi_mipmap_level_reference) \
  X(ext_oneapi_native_assert) X(ext_oneapi_opportunistic_group) X(ext_oneapi_private_alloca) \
  X(ext_oneapi_queue_profiling_tag) X(ext_oneapi_srgb) X(ext_oneapi_tangle_group) \
  X(ext_oneapi_unique_addressing_per_dim) X(ext_oneapi_virtual_functions) X(ext_oneapi_virtual_mem)
// clang-format on

#define ASPECT_WORD(name) #name " "
#define ASPECT_WORDS ASPECTS(ASPECT_WORD)
