// NEEDS: SYCLIT_HAS_BUNDLES
#include "laws.h"
#include "words.hpp"

#include <cstdio>
#include <cstring>
#include <unordered_set>

template <class T> bool are_equal(const T &a, const T &b) {
  return a == b && b == a && !(a != b) && !(b != a);
}

// `b` is null where there is only one such object.
template <bool has_weak_form = true, class T> verdicts laws_for(const T &a, const T *b) {
  verdicts held{};
  T copy(a), assigned(b ? *b : a), move_assigned(b ? *b : a);
  const T &alias = copy;
  held.an_object_equals_itself = are_equal(a, a);
  held.a_copy_equals_it = are_equal(copy, a);
  held.an_assigned_copy_equals_it = are_equal(assigned = a, a);
  held.assigning_to_itself_changes_nothing = are_equal(copy = alias, a);
  T moved(std::move(copy));
  held.a_moved_copy_equals_it = are_equal(moved, a);
  held.a_move_assigned_copy_equals_it = are_equal(move_assigned = std::move(moved), a);
  held.another_differs = !b || (a != *b && *b != a && !(a == *b) && assigned != *b);
  std::hash<T> hash;
  held.copies_have_its_hash = hash(assigned) == hash(a) && hash(move_assigned) == hash(a);
  held.a_set_holds_it_once = std::unordered_set<T>{a, assigned, b ? *b : a}.size() == (b ? 2 : 1);
  held.a_weak_object_gives_it_back = true;
#ifdef SYCL_EXT_ONEAPI_WEAK_OBJECT
  if constexpr (has_weak_form)
    held.a_weak_object_gives_it_back = sycl::ext::oneapi::weak_object<T>(a).lock() == a;
#endif
  return held;
}

template <bool has_weak_form = true, class Make> verdicts for_two(Make make) {
  auto a = make(), b = make();
  return laws_for<has_weak_form>(a, &b);
}

template <class T> verdicts for_some(const std::vector<T> &all) {
  return laws_for(all.at(0), all.size() > 1 ? &all[1] : nullptr);
}

template <class Make> verdicts in_a_group(sycl::queue &queue, Make make) {
  verdicts held{};
  queue.submit([&](sycl::handler &handler) { held = for_two([&] { return make(handler); }); })
      .wait();
  return held;
}

DEFINE_CALL(verdicts, try_laws, sycl_class of, t_queue handle) {
  sycl::queue &queue = t_sycl(handle);
  const sycl::device device = queue.get_device();
  sycl::buffer<int> buffer(8);
  static const float texels[16] = {};
  constexpr auto format = sycl::image_format::r32g32b32a32_sfloat;
  auto bundle = [&] {
    return sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {device},
                                                                   {t_sycl_kernel_id("core.add")});
  };
  switch (of) {
  case CLASS_platform:
    return for_some(sycl::platform::get_platforms());
  case CLASS_device:
    return for_some(sycl::device::get_devices());
  case CLASS_context:
    return for_two([&] { return sycl::context(device); });
  case CLASS_queue:
    return for_two([&] { return sycl::queue(queue.get_context(), device); });
  case CLASS_event:
    return for_two([&] {
      return queue.submit(
          [&](sycl::handler &handler) { handler.update_host(sycl::accessor(buffer, handler)); });
    });
  case CLASS_default_event:
    return for_two([] { return sycl::event(); });
  case CLASS_buffer:
    return for_two([] { return sycl::buffer<int>(8); });
  case CLASS_sub_buffer: {
    sycl::buffer<int> part(buffer, 0, 4);
    return laws_for(part, &buffer);
  }
  case CLASS_accessor:
    return in_a_group(queue,
                      [&](sycl::handler &handler) { return sycl::accessor(buffer, handler); });
  case CLASS_placeholder_accessor:
    return for_two([&] { return sycl::accessor(buffer); });
  case CLASS_local_accessor:
    return in_a_group(queue,
                      [](sycl::handler &handler) { return sycl::local_accessor<int>(4, handler); });
  case CLASS_host_accessor:
    return for_two([&] { return sycl::host_accessor(buffer, sycl::read_only); });
  case CLASS_stream:
    return in_a_group(queue, [](sycl::handler &handler) { return sycl::stream(64, 16, handler); });
  case CLASS_kernel_id:
    return for_some(std::vector{t_sycl_kernel_id("core.add"), t_sycl_kernel_id("core.set")});
  case CLASS_kernel:
    return for_some(std::vector{bundle().get_kernel(t_sycl_kernel_id("core.add"))});
  case CLASS_kernel_bundle:
    return for_some(std::vector{bundle()});
  case CLASS_device_image: {
    auto whole = bundle();
    return laws_for<false>(*whole.begin(), decltype(&*whole.begin()){});
  }
  case CLASS_unsampled_image:
    return for_two<false>([&] { return sycl::unsampled_image<1>(format, sycl::range(4)); });
  default:
    return for_two<false>([&] {
      sycl::image_sampler sampler{sycl::addressing_mode::clamp,
                                  sycl::coordinate_normalization_mode::unnormalized,
                                  sycl::filtering_mode::nearest};
      return sycl::sampled_image<1>(texels, format, sampler, sycl::range(4));
    });
  }
}

DEFINE_CALL(exception_facts, try_exception, int constructor, bool foreign_category) {
  const sycl::context &context = t_sycl(t_context_current());
  const std::error_code code = foreign_category ? std::make_error_code(std::errc::io_error)
                                                : sycl::make_error_code(sycl::errc::accessor);
  const std::string text = "what went wrong, at some length: %s %n";
  auto with_text = [&](const auto &...first) {
    return constructor % 3 == 0   ? sycl::exception(first..., std::string(text))
           : constructor % 3 == 1 ? sycl::exception(first..., std::string(text).c_str())
                                  : sycl::exception(first...);
  };
  auto with_code = [&](const auto &...first) {
    return constructor / 3 % 2 ? with_text(first..., code.value(), code.category())
                               : with_text(first..., code);
  };
  exception_facts facts{};
  try {
    const sycl::exception first = constructor / 6 ? with_code(context) : with_code();
    throw sycl::exception(first);
  } catch (const std::exception &caught) {
    const auto &copy = dynamic_cast<const sycl::exception &>(caught);
    facts = {copy.code() == code,
             copy.category() == code.category(),
             caught.what() && (constructor % 3 == 2 || std::strstr(caught.what(), text.c_str())),
             copy.has_context(),
             false,
             false};
    try {
      facts.gives_context = copy.get_context() == context;
    } catch (const sycl::exception &refusal) {
      facts.refuses_context = refusal.code() == sycl::errc::invalid;
    }
  }
  return facts;
}

DEFINE_CALL(errc_facts, try_errc, size_t index) {
  auto [name, errc] = words_for(sycl::errc{}).at(index);
  std::error_code code = errc;
  errc_facts facts{"", "", code.value(), code.category() == sycl::sycl_category(),
                   sycl::make_error_code(errc) == errc &&
                       static_cast<sycl::errc>(code.value()) == errc};
  std::snprintf(facts.name, sizeof facts.name, "%s", name.c_str());
  std::snprintf(facts.category, sizeof facts.category, "%s", code.category().name());
  return facts;
}
