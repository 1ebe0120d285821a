// NEEDS: SYCLIT_HAS_BUNDLES, SYCL_EXT_ONEAPI_DEVICE_GLOBAL, aspect-usm_device_allocations
#include "programs.h"
#include "../dpcpp_release.hpp"
#include "../kernel_attribute.hpp"

#include <cassert>
#include <cmath>
#include <variant>

using sycl::bundle_state;
template <bundle_state state> using In = sycl::kernel_bundle<state>;
using Bundle =
    std::variant<In<bundle_state::input>, In<bundle_state::object>, In<bundle_state::executable>>;

constexpr sycl::specialization_id<int> constant_value(-1);
static experimental::device_global<int> global_value;
template <int kind> class Program;

std::vector<sycl::kernel_id> ids_of(unsigned programs) {
  const sycl::kernel_id all[] = {
      sycl::get_kernel_id<Program<PLAIN>>(),       sycl::get_kernel_id<Program<CONSTANT>>(),
      sycl::get_kernel_id<Program<BFLOAT16>>(),    sycl::get_kernel_id<Program<MATH_LIBRARY>>(),
      sycl::get_kernel_id<Program<ASSERTION>>(),   sycl::get_kernel_id<Program<DEVICE_GLOBAL>>(),
      sycl::get_kernel_id<Program<INCOMPATIBLE>>()};
  std::vector<sycl::kernel_id> ids;
  for (size_t kind = 0; kind < std::size(all); ++kind)
    if (programs & ONLY(kind))
      ids.push_back(all[kind]);
  return ids;
}

template <class Test> unsigned programs_where(Test test) {
  unsigned programs = 0;
  for (int kind = 0; kind <= INCOMPATIBLE; ++kind)
    programs |= test(ids_of(ONLY(kind))[0]) ? ONLY(kind) : 0;
  return programs;
}

sycl::context &current() { return t_sycl(t_context_current()); }

sycl::device device_named(char letter) {
  std::vector<sycl::device> all = current().get_devices();
  return letter == 'a' ? all.front() : letter == 'b' ? all.back() : t_sycl_device();
}

std::vector<sycl::device> devices_named(devices on) {
  std::vector<sycl::device> named;
  for (; *on; ++on)
    named.push_back(device_named(*on));
  return named;
}

bundle keep(Bundle made) { return reinterpret_cast<bundle>(t_own(new Bundle(std::move(made)))); }
Bundle &any_state(bundle handle) { return *reinterpret_cast<Bundle *>(handle); }
template <bundle_state state> In<state> &in_state(bundle handle) {
  return std::get<In<state>>(any_state(handle));
}

template <class Work> auto for_state(t_bundle_state state, Work work) {
  if (state == T_INPUT)
    return work(std::integral_constant<bundle_state, bundle_state::input>());
  if (state == T_OBJECT)
    return work(std::integral_constant<bundle_state, bundle_state::object>());
  return work(std::integral_constant<bundle_state, bundle_state::executable>());
}

DEFINE_CALL(bundle, get_bundle, t_bundle_state state, devices on, unsigned programs) {
  return for_state(state, [&](auto wanted) {
    return keep(on ? sycl::get_kernel_bundle<wanted>(current(), devices_named(on), ids_of(programs))
                   : sycl::get_kernel_bundle<wanted>(current(), ids_of(programs)));
  });
}

DEFINE_CALL(bundle, select_bundle, t_bundle_state state, devices on, unsigned programs) {
  return for_state(state, [&](auto wanted) {
    std::vector<sycl::kernel_id> ids = ids_of(programs);
    auto selector = [&](const sycl::device_image<decltype(wanted)::value> &image) {
      return std::any_of(ids.begin(), ids.end(), [&](auto &id) { return image.has_kernel(id); });
    };
    return keep(on ? sycl::get_kernel_bundle<wanted>(current(), devices_named(on), selector)
                   : sycl::get_kernel_bundle<wanted>(current(), selector));
  });
}

DEFINE_CALL(bool, has_bundle, t_bundle_state state, devices on, unsigned programs) {
  return for_state(state, [&](auto wanted) {
    return on ? sycl::has_kernel_bundle<wanted>(current(), devices_named(on), ids_of(programs))
              : sycl::has_kernel_bundle<wanted>(current(), ids_of(programs));
  });
}

DEFINE_CALL(bundle, advance_bundle, t_bundle_step step, devices on, bundle first, bundle second) {
  if (step == T_LINK) {
    std::vector objects{in_state<bundle_state::object>(first)};
    if (second)
      objects.push_back(in_state<bundle_state::object>(second));
    return keep(on ? sycl::link(objects, devices_named(on)) : sycl::link(objects));
  }
  auto &input = in_state<bundle_state::input>(first);
  if (step == T_COMPILE)
    return keep(on ? sycl::compile(input, devices_named(on)) : sycl::compile(input));
  return keep(on ? sycl::build(input, devices_named(on)) : sycl::build(input));
}

DEFINE_CALL(bundle, join_bundles, bundle first, bundle second) {
  auto join = [&](auto &one) {
    return keep(
        sycl::join(std::vector{one, std::get<std::decay_t<decltype(one)>>(any_state(second))}));
  };
  return std::visit(join, any_state(first));
}

DEFINE_CALL(void, set_constant, bundle input, int value) {
  in_state<bundle_state::input>(input).set_specialization_constant<constant_value>(value);
}

DEFINE_CALL(bundle_facts, describe_bundle, bundle any) {
  auto describe = [](auto &of) {
    bundle_facts facts{};
    facts.empty = of.empty();
    facts.right_context = of.get_context() == current();
    facts.right_backend = of.get_backend() == current().get_backend();
    std::vector<sycl::device> on = of.get_devices();
    std::string letters;
    for (const sycl::device &device : on)
      letters += device == device_named('a') ? 'a' : device == device_named('b') ? 'b' : '?';
    std::sort(letters.begin(), letters.end());
    letters.copy(facts.devices, sizeof facts.devices - 1);
    std::vector<sycl::kernel_id> ids = of.get_kernel_ids();
    facts.held = programs_where([&](const auto &id) { return of.has_kernel(id); });
    facts.held_for_each_device = programs_where([&](const auto &id) {
      return std::all_of(on.begin(), on.end(), [&](auto &each) { return of.has_kernel(id, each); });
    });
    facts.listed =
        programs_where([&](const auto &id) { return std::count(ids.begin(), ids.end(), id); });
    for (const auto &image : of) {
      facts.in_images |= programs_where([&](const auto &id) { return image.has_kernel(id); });
      ++facts.images;
    }
    return facts;
  };
  return std::visit(describe, any_state(any));
}

DEFINE_CALL(bool, kernel_knows_its_bundle, bundle executable, program kind) {
  sycl::kernel_id id = ids_of(ONLY(kind))[0];
  sycl::kernel kernel = in_state<bundle_state::executable>(executable).get_kernel(id);
  return kernel.get_context() == current() && kernel.get_backend() == current().get_backend() &&
         kernel.get_kernel_bundle().has_kernel(id);
}

void add_program(sycl::handler &handler, bundle executable, program kind, int value, float *to) {
  if (executable)
    handler.use_kernel_bundle(in_state<bundle_state::executable>(executable));
  else if (kind == CONSTANT)
    handler.set_specialization_constant<constant_value>(value);
  float half = value + 0.5F, base = 16.0F * kind;
  switch (kind) {
  case PLAIN:
    return handler.single_task<Program<PLAIN>>([value, half, to] { (void)value, *to = half; });
  case CONSTANT:
    return handler.single_task<Program<CONSTANT>>([=](sycl::kernel_handler constants) {
      *to = base + constants.get_specialization_constant<constant_value>() + 0.5F;
    });
  case BFLOAT16:
    return handler.single_task<Program<BFLOAT16>>(
        [=] { *to = base + static_cast<float>(sycl::ext::oneapi::bfloat16(half)); });
  case MATH_LIBRARY:
    return handler.single_task<Program<MATH_LIBRARY>>(
        [=] { *to = base + std::ldexp(half * 4, -2); });
  case ASSERTION:
    return handler.single_task<Program<ASSERTION>>([=] {
      assert(value >= 0);
      *to = base + half;
    });
  case DEVICE_GLOBAL:
    return handler.single_task<Program<DEVICE_GLOBAL>>([=] {
      static_cast<volatile int &>(global_value.get()) = value;
      *to = base + static_cast<volatile int &>(global_value.get()) + 0.5F;
    });
  default:
    return handler.single_task<Program<INCOMPATIBLE>>(
        [=]() KERNEL_ATTRIBUTE(device_has(sycl::aspect::custom)) { *to = base + half; });
  }
}

DEFINE_CALL(t_event, run_program, t_queue queue, bundle executable, program kind, int value,
            float *to) {
  return t_keep(t_sycl(queue).submit([&](sycl::handler &handler) {
    add_program(handler, executable, kind, value, to);
  }),
                T_CMD_LAUNCH, queue);
}
