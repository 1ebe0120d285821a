// FLAGS: -fno-fast-math -ffp-contract=off
//
// Without those flags, icpx trades the bounds and the special values for speed.
#include "evaluate.h"

#include "../../Interop/builtins/functions.h"

template <size_t size>
using Unsigned = std::conditional_t<
    size == 1, uint8_t,
    std::conditional_t<size == 2, uint16_t, std::conditional_t<size == 4, uint32_t, uint64_t>>>;
template <class T>
using Wider = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Unsigned<2 * sizeof(T)>>,
                                 Unsigned<2 * sizeof(T)>>;

// The type that a letter of a signature stands for.
template <class T, char letter>
using Of = std::conditional_t<letter == 'i' || letter == 'B', int,
                              std::conditional_t<letter == 'U', Unsigned<sizeof(T)>,
                                                 std::conditional_t<letter == 'W', Wider<T>, T>>>;

#define F(name) sycl::name
#define HALF_PRECISION(name) sycl::half_precision::name
#define OUT(variable)                                                                              \
  sycl::address_space_cast<sycl::access::address_space::private_space,                             \
                           sycl::access::decorated::no>(&variable)
#define ELEMENT(signature, letter, array)                                                          \
  reinterpret_cast<Of<T, (signature "\0\0")[letter]> *>(data + (array)*section)[item]
#define APPLY(exists, signature, call)                                                             \
  case __COUNTER__ - first:                                                                        \
    if constexpr (exists) {                                                                        \
      [[maybe_unused]] auto x = ELEMENT(signature, 1, 0);                                          \
      [[maybe_unused]] auto y = ELEMENT(signature, 2, 1);                                          \
      [[maybe_unused]] auto z = ELEMENT(signature, 3, 2);                                          \
      ELEMENT(signature, 0, 3) = call;                                                             \
    }                                                                                              \
    break;
#define APPLY_FLOATING(name, signature, h, f, d, call, ...)                                        \
  APPLY(exists_for<T>(h, f, d), signature, call)
#define APPLY_INTEGER(name, signature, sizes, call, ...)                                           \
  APPLY(((sizes) & sizeof(T)) != 0, signature, call)

template <class T> constexpr bool exists_for(float in_half, float in_float, float in_double) {
  return (sizeof(T) == 2 ? in_half : sizeof(T) == 4 ? in_float : in_double) != ABSENT;
}

// NOLINTBEGIN(bugprone-branch-clone,bugprone-signed-char-misuse,cert-str34-c,bugprone-switch-missing-default-case)
template <class T> static void apply(int which, char *data, size_t section, size_t item) {
  if constexpr (std::is_integral_v<T>) {
    constexpr int first = __COUNTER__ + 1;
    switch (which) { INTEGER_FUNCTIONS(APPLY_INTEGER) }
  } else {
    T whole{};
    int power = 0;
    constexpr int first = __COUNTER__ + 1;
    switch (which) {
      MATH_FUNCTIONS(APPLY_FLOATING)
      COMMON_FUNCTIONS(APPLY_FLOATING)
      RELATIONAL_FUNCTIONS(APPLY_FLOATING)
    }
  }
}
// NOLINTEND(bugprone-branch-clone,bugprone-signed-char-misuse,cert-str34-c,bugprone-switch-missing-default-case)

// One kernel serves all the integers. Each floating type has its own, since two are optional.
template <class... Types>
static void evaluate_in(t_queue queue, int type, int which, char *data, size_t section,
                        size_t items) {
  auto at = [=](char *memory, size_t item) {
    int index = 0;
    ((index++ == type ? apply<Types>(which, memory, section, item) : void()), ...);
  };
  if (!queue) {
    for (size_t item = 0; item < items; ++item)
      at(data, item);
    return;
  }
  sycl::buffer<char> buffer{data, sycl::range<1>{4 * section}};
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::accessor memory{buffer, handler};
    handler.parallel_for(sycl::nd_range<1>{items, 16},
                         [=](sycl::nd_item<1> item) { at(&memory[0], item.get_global_id(0)); });
  });
  t_sycl(queue).wait_and_throw();
}

DEFINE_CALL(void, evaluate, t_queue queue, number_type type, int which, void *data, size_t section,
            size_t items) {
  auto *in =
      type == HALF    ? evaluate_in<sycl::half>
      : type == FLOAT ? evaluate_in<float>
      : type == DOUBLE
          ? evaluate_in<double>
          : evaluate_in<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>;
  in(queue, type < HALF ? type : 0, which, static_cast<char *>(data), section, items);
}

DEFINE_CALL(bool, flushes_subnormals, number_type type) {
  namespace info = sycl::info::device;
  sycl::device &device = t_sycl_device();
  auto has = type == HALF    ? device.get_info<info::half_fp_config>()
             : type == FLOAT ? device.get_info<info::single_fp_config>()
                             : device.get_info<info::double_fp_config>();
  return std::find(has.begin(), has.end(), sycl::info::fp_config::denorm) == has.end();
}
