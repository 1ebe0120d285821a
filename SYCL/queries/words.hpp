// SYCL's enumerators, by the words that requests and replies have for them.
#include "aspects.h"

#include <string>
#include <vector>

template <class Enum> using Words = std::vector<std::pair<std::string, Enum>>;

// An enumeration with no list is shown as a number.
template <class Enum> Words<Enum> words_for(Enum) { return {}; }

#define WORD(name)                                                                                 \
  { #name, decltype(any)::name }
#define WORDS(type, ...)                                                                           \
  inline Words<type> words_for([[maybe_unused]] type any) { return {__VA_ARGS__}; }
WORDS(sycl::info::device_type, WORD(cpu), WORD(gpu), WORD(accelerator), WORD(custom),
      WORD(automatic), WORD(host), WORD(all))
WORDS(sycl::info::partition_property, WORD(no_partition), WORD(partition_equally),
      WORD(partition_by_counts), WORD(partition_by_affinity_domain))
WORDS(sycl::info::partition_affinity_domain, WORD(not_applicable), WORD(numa), WORD(L4_cache),
      WORD(L3_cache), WORD(L2_cache), WORD(L1_cache), WORD(next_partitionable))
WORDS(sycl::info::fp_config, WORD(denorm), WORD(inf_nan), WORD(round_to_nearest),
      WORD(round_to_zero), WORD(round_to_inf), WORD(fma), WORD(correctly_rounded_divide_sqrt),
      WORD(soft_float))
WORDS(sycl::info::local_mem_type, WORD(none), WORD(local), WORD(global))
WORDS(sycl::info::global_mem_cache_type, WORD(none), WORD(read_only), WORD(read_write))
WORDS(sycl::info::execution_capability, WORD(exec_kernel), WORD(exec_native_kernel))
WORDS(sycl::info::event_command_status, WORD(submitted), WORD(running), WORD(complete))
WORDS(sycl::memory_order, WORD(relaxed), WORD(acquire), WORD(release), WORD(acq_rel), WORD(seq_cst))
WORDS(sycl::memory_scope, WORD(work_item), WORD(sub_group), WORD(work_group), WORD(device),
      WORD(system))
WORDS(sycl::usm::alloc, WORD(host), WORD(device), WORD(shared), WORD(unknown))
WORDS(sycl::errc, WORD(success), WORD(runtime), WORD(kernel), WORD(accessor), WORD(nd_range),
      WORD(event), WORD(kernel_argument), WORD(build), WORD(invalid), WORD(memory_allocation),
      WORD(platform), WORD(profiling), WORD(feature_not_supported), WORD(kernel_not_supported),
      WORD(backend_mismatch))

// `aspect` does not compile where the implementation has no such enumerator.
template <class Aspect> void add_aspect(Words<sycl::aspect> &to, const char *word, Aspect aspect) {
  if constexpr (std::is_invocable_v<Aspect, sycl::aspect>)
    to.emplace_back(word, aspect(sycl::aspect{}));
}

inline Words<sycl::aspect> words_for(sycl::aspect) {
  Words<sycl::aspect> all;
#define ADD_ASPECT(name)                                                                           \
  add_aspect(all, #name,                                                                           \
             [](auto any) -> decltype(decltype(any)::name) { return decltype(any)::name; });
  ASPECTS(ADD_ASPECT)
  return all;
}
