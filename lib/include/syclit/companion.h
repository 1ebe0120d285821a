// Calls into a companion: the SYCL C++ file NAME.sycl.cc, beside a header NAME.h that the test
// includes. docs/guide/companions.md is the guide.
#ifndef SYCLIT_COMPANION_H
#define SYCLIT_COMPANION_H

#include <syclit.h>

T_BEGIN_C

// CALL(barrier_after, queue, event) calls the function that the header declares. It skips the case
// on a device that is not SYCL's, or that lacks what the companion needs.
#ifdef T_UNLOCATED
#define CALL(name, ...) T_COMPANION_FUNCTION(name)(__VA_ARGS__)
#else
#define CALL(name, ...) (T_HERE, T_COMPANION_FUNCTION(name)(__VA_ARGS__))
#endif
#define T_COMPANION_FUNCTION(name) ((__typeof__(name) *)t_companion_function(#name))
typedef void t_any_function(void);
t_any_function *t_companion_function(const char *name);

// The shared library built from NAME.sycl.cc, for a case that loads it by itself.
const char *t_companion_library(const char *name);

T_END_C

#ifdef T_WITH_SYCL
// DEFINE_CALL(t_event, barrier_after, t_queue queue, t_event event) { ... }
// An exception that leaves the body is the call's error.
#define DEFINE_CALL(type, name, ...)                                                               \
  static type syclit_body_##name(__VA_ARGS__);                                                     \
  static_assert(std::is_same_v<decltype(name), decltype(syclit_body_##name)>,                      \
                #name " differs from its declaration");                                            \
  static constexpr char syclit_name_##name[] = #name;                                              \
  extern "C" t_any_function *T_COMPANION_SYMBOL(name)() {                                          \
    return reinterpret_cast<t_any_function *>(                                                     \
        syclit::Call<syclit_name_##name, syclit_body_##name>::guarded);                            \
  }                                                                                                \
  static type syclit_body_##name(__VA_ARGS__)

namespace syclit {

template <const char *name, auto body> struct Call;
template <const char *name, class Result, class... Parameters, Result (*body)(Parameters...)>
struct Call<name, body> {
  static Result guarded(Parameters... arguments) {
    if constexpr (std::is_void_v<Result>) {
      attempt(name, [&] { body(arguments...); });
    } else {
      Result result{};
      attempt(name, [&] { result = body(arguments...); });
      return result;
    }
  }
};

// For a NEEDS line. `aspect` does not compile where the implementation has no such enumerator.
template <class Aspect> bool device_has(Aspect aspect) {
  if constexpr (std::is_invocable_v<Aspect, sycl::aspect>)
    return t_sycl_device().has(aspect(sycl::aspect{}));
  else
    return false;
}
#define T_DEVICE_HAS(name)                                                                         \
  syclit::device_has([](auto any) -> decltype(decltype(any)::name) { return decltype(any)::name; })

} // namespace syclit
#endif

#endif
