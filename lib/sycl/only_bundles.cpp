// Kernel bundles and specialization constants.
#include "only.hpp"

#include <variant>

#if SYCLIT_HAS_BUNDLES
struct t_bundle_object {
  std::variant<sycl::kernel_bundle<sycl::bundle_state::input>,
               sycl::kernel_bundle<sycl::bundle_state::object>,
               sycl::kernel_bundle<sycl::bundle_state::executable>>
      bundle;
};

namespace syclit {

class ConstantsKernel;

#define DECLARE(type, name, ...)                                                                   \
  constexpr type default_##name = __VA_ARGS__;                                                     \
  constexpr sycl::specialization_id<type> constant_##name(default_##name);
T_CONSTANTS(DECLARE)
#undef DECLARE

namespace {

using sycl::bundle_state;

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

sycl::kernel_id id_of(void *kernel) {
  return kernel ? as<LoadedKernel>(kernel).kernel.id() : sycl::get_kernel_id<ConstantsKernel>();
}

template <bundle_state state> sycl::kernel_bundle<state> &in_state(t_bundle bundle) {
  return std::get<sycl::kernel_bundle<state>>(bundle->bundle);
}

template <class Use> void with_state(t_bundle_state state, Use use) {
  if (state == T_INPUT)
    use(std::integral_constant<bundle_state, bundle_state::input>());
  else if (state == T_OBJECT)
    use(std::integral_constant<bundle_state, bundle_state::object>());
  else
    use(std::integral_constant<bundle_state, bundle_state::executable>());
}

void bundle_new(void *handle, t_bundle_state state, void *kernel, t_bundle *bundle) {
  const auto &owner = as<Context>(handle);
  with_state(state, [&](auto wanted) {
    *bundle = new t_bundle_object{sycl::get_kernel_bundle<decltype(wanted)::value>(
        owner.context, {owner.device}, {id_of(kernel)})};
  });
}

void bundle_exists(void *handle, t_bundle_state state, void *kernel, bool *exists) {
  const auto &owner = as<Context>(handle);
  with_state(state, [&](auto wanted) {
    *exists = sycl::has_kernel_bundle<decltype(wanted)::value>(owner.context, {owner.device},
                                                               {id_of(kernel)});
  });
}

void bundle_advance(t_bundle bundle, t_bundle_step step, t_bundle *result) {
  if (step == T_COMPILE)
    *result = new t_bundle_object{sycl::compile(in_state<bundle_state::input>(bundle))};
  else if (step == T_LINK)
    *result = new t_bundle_object{sycl::link(in_state<bundle_state::object>(bundle))};
  else
    *result = new t_bundle_object{sycl::build(in_state<bundle_state::input>(bundle))};
}

void bundle_join(t_bundle first, t_bundle second, t_bundle *result) {
  std::visit(
      [&](const auto &one) {
        using Bundle = std::decay_t<decltype(one)>;
        *result =
            new t_bundle_object{sycl::join(std::vector{one, std::get<Bundle>(second->bundle)})};
      },
      first->bundle);
}

void bundle_has(t_bundle bundle, void *kernel, bool *has) {
  std::visit([&](const auto &any) { *has = any.has_kernel(id_of(kernel)); }, bundle->bundle);
}

void bundle_get_kernel(t_bundle bundle, void *kernel) {
  auto &executable = in_state<bundle_state::executable>(bundle);
  sycl::kernel found = executable.get_kernel(id_of(kernel));
  if (found.get_context() != executable.get_context() ||
      !found.get_kernel_bundle().has_kernel(id_of(kernel)))
    throw Failure{T_ERR_KERNEL, "the kernel does not lead back to its bundle and context"};
}

void bundle_set(t_bundle bundle, const t_setting *setting) {
  set_constants(in_state<bundle_state::input>(bundle), *setting);
}

void bundle_constants(t_bundle bundle, t_constants *values, bool *used) {
  std::visit(
      [&](const auto &any) {
        get_constants(any, *values);
        *used = any.contains_specialization_constants() &&
                any.template has_specialization_constant<constant_padded>();
      },
      bundle->bundle);
}

void bundle_release(t_bundle bundle) { delete bundle; }

void kernel_is_compatible(void *kernel, bool *compatible) {
  *compatible = sycl::is_compatible({id_of(kernel)}, as<LoadedKernel>(kernel).context.device);
}

void submit_from_bundle(void *queue, t_bundle bundle, const t_command *launch, void **event) {
  *event = new Event{as<Queue>(queue).queue.submit([&](sycl::handler &handler) {
    handler.use_kernel_bundle(in_state<bundle_state::executable>(bundle));
    add_launch(handler, *launch);
  })};
}

void submit_constants(void *queue, const t_constants_launch *launch, t_constants *to,
                      t_handles after, void **event) {
  *event = new Event{as<Queue>(queue).queue.submit([&](sycl::handler &handler) {
    add_dependencies(handler, events_of(after));
    set_constants(handler, launch->setting);
    if (launch->bundle)
      handler.use_kernel_bundle(in_state<bundle_state::executable>(launch->bundle));
    set_constants(handler, launch->later_setting);
    if (launch->handler_says)
      get_constants(handler, *launch->handler_says);
    handler.single_task<ConstantsKernel>(
        [to](sycl::kernel_handler values) { get_constants(values, *to); });
  })};
}

} // namespace

void enter_bundles(t_sycl_backend &table) {
  table.bundle_new = guarded<bundle_new>;
  table.bundle_exists = guarded<bundle_exists>;
  table.bundle_advance = guarded<bundle_advance>;
  table.bundle_join = guarded<bundle_join>;
  table.bundle_has = guarded<bundle_has>;
  table.bundle_get_kernel = guarded<bundle_get_kernel>;
  table.bundle_set = guarded<bundle_set>;
  table.bundle_constants = guarded<bundle_constants>;
  table.bundle_release = guarded<bundle_release>;
  table.kernel_is_compatible = guarded<kernel_is_compatible>;
  table.submit_from_bundle = guarded<submit_from_bundle>;
  table.submit_constants = guarded<submit_constants>;
}

} // namespace syclit
#else
namespace syclit {
namespace {

template <class... Args> t_error no_bundles(Args...) {
  return T_LACKS("kernel bundles and specialization constants");
}

} // namespace

// Every other entry takes a bundle that one of these made.
void enter_bundles(t_sycl_backend &table) {
  table.bundle_new = no_bundles;
  table.bundle_exists = no_bundles;
  table.kernel_is_compatible = no_bundles;
  table.submit_constants = no_bundles;
}

} // namespace syclit
#endif
