// Kernel bundles and specialization constants.
// NEEDS: SYCLIT_HAS_BUNDLES
#include <syclit/sycl.h>
#include <variant>

using sycl::bundle_state;
using Bundle = std::variant<sycl::kernel_bundle<bundle_state::input>,
                            sycl::kernel_bundle<bundle_state::object>,
                            sycl::kernel_bundle<bundle_state::executable>>;

class ConstantsKernel;

#define DECLARE(type, name, ...)                                                                   \
  constexpr type default_##name = __VA_ARGS__;                                                     \
  constexpr sycl::specialization_id<type> constant_##name(default_##name);
T_CONSTANTS(DECLARE)
#undef DECLARE

// `holder` is a handler, a kernel_handler or a bundle.
template <class Holder> void get_constants(Holder &holder, t_constants &values) {
#define GET(type, name, ...)                                                                       \
  values.name = holder.template get_specialization_constant<constant_##name>();
  T_CONSTANTS(GET)
#undef GET
}

template <class Holder> void set_constants(Holder &holder, const t_setting &setting) {
#define SET(type, name, ...)                                                                       \
  if (setting.sets.name) {                                                                         \
    holder.template set_specialization_constant<constant_##name>({});                              \
    holder.template set_specialization_constant<constant_##name>(setting.values.name);             \
  }
  T_CONSTANTS(SET)
#undef SET
}

sycl::kernel_id id_of(const char *kernel) {
  return kernel ? t_sycl_kernel_id(kernel) : sycl::get_kernel_id<ConstantsKernel>();
}

t_bundle keep(Bundle bundle) {
  return reinterpret_cast<t_bundle>(t_own(new Bundle(std::move(bundle))));
}

Bundle &any_state(t_bundle bundle) { return *reinterpret_cast<Bundle *>(bundle); }

template <bundle_state state> sycl::kernel_bundle<state> &in_state(t_bundle bundle) {
  return std::get<sycl::kernel_bundle<state>>(any_state(bundle));
}

template <class Use> auto with_state(t_bundle_state state, Use use) {
  t_context owner = t_context_current();
  const sycl::context &context = t_sycl(owner);
  std::vector devices{t_sycl_device(owner)};
  if (state == T_INPUT)
    return use(std::integral_constant<bundle_state, bundle_state::input>(), context, devices);
  if (state == T_OBJECT)
    return use(std::integral_constant<bundle_state, bundle_state::object>(), context, devices);
  return use(std::integral_constant<bundle_state, bundle_state::executable>(), context, devices);
}

DEFINE_CALL(t_bundle, t_bundle_of, t_bundle_state state, const char *kernel) {
  return with_state(state, [&](auto wanted, const auto &context, const auto &devices) {
    return keep(sycl::get_kernel_bundle<wanted()>(context, devices, {id_of(kernel)}));
  });
}

DEFINE_CALL(bool, t_bundle_exists, t_bundle_state state, const char *kernel) {
  return with_state(state, [&](auto wanted, const auto &context, const auto &devices) {
    return sycl::has_kernel_bundle<wanted()>(context, devices, {id_of(kernel)});
  });
}

DEFINE_CALL(t_bundle, t_bundle_advance, t_bundle bundle, t_bundle_step step) {
  if (step == T_COMPILE)
    return keep(sycl::compile(in_state<bundle_state::input>(bundle)));
  if (step == T_LINK)
    return keep(sycl::link(in_state<bundle_state::object>(bundle)));
  return keep(sycl::build(in_state<bundle_state::input>(bundle)));
}

DEFINE_CALL(t_bundle, t_bundle_join, t_bundle first, t_bundle second) {
  auto join = [&](const auto &one) {
    using Same = std::decay_t<decltype(one)>;
    return keep(sycl::join(std::vector{one, std::get<Same>(any_state(second))}));
  };
  return std::visit(join, any_state(first));
}

DEFINE_CALL(bool, t_bundle_has, t_bundle bundle, const char *kernel) {
  auto has = [&](const auto &any) { return any.has_kernel(id_of(kernel)); };
  return std::visit(has, any_state(bundle));
}

DEFINE_CALL(void, t_bundle_get_kernel, t_bundle bundle, const char *kernel) {
  auto &executable = in_state<bundle_state::executable>(bundle);
  sycl::kernel found = executable.get_kernel(id_of(kernel));
  if (found.get_context() != executable.get_context() ||
      !found.get_kernel_bundle().has_kernel(id_of(kernel)))
    t_throw(T_ERR_KERNEL, "the kernel does not lead back to its bundle and context");
}

DEFINE_CALL(bool, t_kernel_is_compatible, const char *kernel) {
  return sycl::is_compatible({id_of(kernel)}, t_sycl_device(t_context_current()));
}

DEFINE_CALL(t_event, t_launch_from, t_bundle bundle, t_queue queue, const char *kernel,
            t_shape shape, t_args args) {
  auto group = [&](sycl::handler &handler) {
    handler.use_kernel_bundle(in_state<bundle_state::executable>(bundle));
    t_sycl_launch(handler, queue, kernel, shape, args);
  };
  return t_keep(t_sycl(queue).submit(group), T_CMD_LAUNCH, queue);
}

DEFINE_CALL(void, t_bundle_set, t_bundle bundle, t_setting setting) {
  set_constants(in_state<bundle_state::input>(bundle), setting);
}

DEFINE_CALL(t_constants, t_bundle_constants, t_bundle bundle) {
  t_constants values{};
  std::visit([&](const auto &any) { get_constants(any, values); }, any_state(bundle));
  return values;
}

DEFINE_CALL(bool, t_bundle_uses_constants, t_bundle bundle) {
  auto uses = [](const auto &any) {
    return any.contains_specialization_constants() &&
           any.template has_specialization_constant<constant_padded>();
  };
  return std::visit(uses, any_state(bundle));
}

DEFINE_CALL(t_event, t_launch_constants, t_queue queue, t_constants_launch launch, t_mem mem,
            t_after after) {
  auto *to = static_cast<t_constants *>(t_pointer(mem));
  auto group = [&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    set_constants(handler, launch.setting);
    if (launch.bundle)
      handler.use_kernel_bundle(in_state<bundle_state::executable>(launch.bundle));
    set_constants(handler, launch.later_setting);
    if (launch.handler_says)
      get_constants(handler, *launch.handler_says);
    handler.single_task<ConstantsKernel>(
        [to](sycl::kernel_handler values) { get_constants(values, *to); });
  };
  return t_keep(t_sycl(queue).submit(group), T_CMD_LAUNCH, queue);
}
