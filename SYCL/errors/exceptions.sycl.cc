#include "exceptions.h"

#include <cstring>

DEFINE_CALL(void, note_exceptions, facts *found, t_queue queue) {
  using sycl::errc, sycl::exception;
  const sycl::context context = t_sycl(queue).get_context();
  auto says = [](const exception &error) {
    return std::strstr(error.what(), "the cause") != nullptr;
  };
  const exception plain(errc::build), told(errc::nd_range, std::string("the cause"));
  const exception foreign(EDOM, std::generic_category(), "the cause");
  const exception placed(context, errc::accessor, "the cause");
  const exception foreign_placed(context, EDOM, std::generic_category());
  HOLDS(plain.code() == errc::build && plain.category() == sycl::sycl_category());
  HOLDS(plain.what() != nullptr && !plain.has_context());
  THROWS(invalid, plain.get_context());
  HOLDS(told.code() == errc::nd_range && says(told));
  HOLDS(foreign.code().value() == EDOM && foreign.category() == std::generic_category());
  HOLDS(says(foreign));
  HOLDS(placed.code() == errc::accessor && says(placed) && placed.get_context() == context);
  HOLDS(foreign_placed.code().value() == EDOM && foreign_placed.has_context());
  HOLDS(says(exception(placed)) && exception(placed).get_context() == context);
  HOLDS(std::strcmp(sycl::sycl_category().name(), "sycl") == 0);
  HOLDS(!sycl::make_error_code(errc::success) && sycl::make_error_code(errc::runtime));
}

DEFINE_CALL(t_queue, queue_without_handlers, void) {
  return t_keep(sycl::queue(sycl::context(t_sycl_device()), t_sycl_device()));
}
