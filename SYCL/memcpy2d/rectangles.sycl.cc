// NEEDS: SYCL_EXT_ONEAPI_MEMCPY2D
#include "rectangles.h"

struct Element {
  unsigned char bytes[ELEMENT];
};

// To a handler or a queue.
template <class Target, class... After>
auto call(Target &target, const rectangle &what, const After &...after) {
  const auto *from = static_cast<const Element *>(what.from);
  switch (what.call) {
  case MEMCPY_2D:
    return target.ext_oneapi_memcpy2d(what.to, what.to_pitch, what.from, what.from_pitch,
                                      what.width, what.height, after...);
  case MEMSET_2D: // Only the value's low byte counts.
    return target.ext_oneapi_memset2d(what.to, what.to_pitch, 0x100 + from->bytes[0], what.width,
                                      what.height, after...);
  case COPY_2D:
    return target.ext_oneapi_copy2d(from, what.from_pitch, static_cast<Element *>(what.to),
                                    what.to_pitch, what.width, what.height, after...);
  default:
    return target.ext_oneapi_fill2d(what.to, what.to_pitch, *from, what.width, what.height,
                                    after...);
  }
}

DEFINE_CALL(t_event, submit_2d, t_queue queue, rectangle what, t_after after) {
  sycl::queue &to = t_sycl(queue);
  auto group = [&](sycl::handler &handler) {
    t_sycl_depend(handler, after);
    call(handler, what);
  };
  return t_keep(!what.by_shortcut  ? to.submit(group)
                : after.count == 0 ? call(to, what)
                : after.count == 1 ? call(to, what, t_sycl(after.events[0]))
                                   : call(to, what, t_sycl(after)),
                T_CMD_FILL, queue);
}
