// What the bridge offers to companions and C++ tests. <syclit/sycl_objects.h> is its public face.
// Each `void *` is a handle of backend.h. A change here recompiles every companion.
#ifndef SYCLIT_SYCL_LENDER_HPP
#define SYCLIT_SYCL_LENDER_HPP

#include "support.hpp"

#include <syclit/types.h>

namespace syclit {

// Virtual, so that a test program need not be linked to the bridge.
struct Lender {
  virtual sycl::device &device(void *device) const = 0;
  virtual sycl::device &device_in(void *context) const = 0;
  virtual sycl::context &context(void *context) const = 0;
  virtual sycl::queue &queue(void *queue) const = 0;
  virtual sycl::event &event(void *event) const = 0;
  virtual sycl::buffer<unsigned char> &buffer(const t_mem &mem) const = 0;
  virtual KernelId id(void *kernel) const = 0;

  virtual void *handle(const sycl::context &context, const sycl::device &device) const = 0;
  virtual void *handle(const sycl::queue &queue, unsigned flags) const = 0;
  virtual void *handle(const sycl::event &event) const = 0;
  virtual void *handle(const sycl::buffer<unsigned char> &buffer,
                       const sycl::context &context) const = 0;

  virtual sycl::property_list properties(unsigned queue_flags) const = 0;
  virtual sycl::async_handler async_handler() const = 0;
  virtual void depend(sycl::handler &handler, const std::vector<sycl::event> &after) const = 0;
  virtual void launch(sycl::handler &handler, const t_command &command) const = 0;

  virtual std::exception_ptr failure(t_error error, const char *message) const = 0;
  // Records the exception for this thread, and gives the error that stands for it.
  virtual t_error error(const std::exception_ptr &exception) const = 0;

protected:
  ~Lender() = default;
};

} // namespace syclit

#endif
