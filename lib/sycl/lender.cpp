// The SYCL object behind each handle, and a handle for each new object.
#include "lender.hpp"
#include "bridge.hpp"

namespace syclit {
namespace {

struct BridgeLender final : Lender {
  sycl::device &device(void *device) const override { return as<sycl::device>(device); }
  sycl::device &device_in(void *context) const override { return as<Context>(context).device; }
  sycl::context &context(void *context) const override { return as<Context>(context).context; }
  sycl::queue &queue(void *queue) const override { return as<Queue>(queue).queue; }
  sycl::event &event(void *event) const override { return as<Event>(event).event; }
  Buffer &buffer(const t_mem &mem) const override { return buffer_of(mem); }
  KernelId id(void *kernel) const override { return as<LoadedKernel>(kernel).kernel.id(); }

  void *handle(const sycl::context &context, const sycl::device &device) const override {
    return new Context{context, device};
  }
  void *handle(const sycl::queue &queue, unsigned flags) const override {
    return new Queue{queue, flags};
  }
  void *handle(const sycl::event &event) const override { return new Event{event}; }
  void *handle(const Buffer &buffer, const sycl::context &context) const override {
    return new Memory(context, buffer);
  }

  sycl::property_list properties(unsigned flags) const override { return queue_properties(flags); }
  sycl::async_handler async_handler() const override { return keep_async_errors; }
  void depend(sycl::handler &handler, const Events &after) const override {
    add_dependencies(handler, after);
  }
  void launch(sycl::handler &handler, const t_command &command) const override {
    add_launch(handler, command);
  }

  std::exception_ptr failure(t_error error, const char *message) const override {
    return std::make_exception_ptr(Failure{error, message});
  }
  t_error error(const std::exception_ptr &exception) const override { return error_of(exception); }
};

} // namespace
} // namespace syclit

extern "C" const syclit::Lender *syclit_sycl_lender() {
  static const syclit::BridgeLender lender;
  return &lender;
}
