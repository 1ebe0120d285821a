// What the bridge's files share. An entry of the table reports a failure by throwing.
#ifndef SYCLIT_SYCL_BRIDGE_HPP
#define SYCLIT_SYCL_BRIDGE_HPP

// The bridge reaches deprecated parts of SYCL 2020 on purpose.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#include "arguments.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <syclit/backend.h>
#include <utility>
#include <vector>

namespace syclit {

// The objects behind the table's handles. A device's is a sycl::device.
struct Context {
  sycl::context context;
  sycl::device device;
};

struct Queue {
  sycl::queue queue;
  unsigned flags;
};

struct Event {
  sycl::event event;
  std::shared_ptr<void> gate{}; // The driver's event that gate_open completes.
};

struct Memory {
  explicit Memory(sycl::context context, void *pointer = nullptr)
      : context(std::move(context)), pointer(pointer) {}
  Memory(sycl::context context, Buffer buffer)
      : context(std::move(context)), buffer(std::move(buffer)) {}

  sycl::context context;
  void *pointer = nullptr;
  std::optional<Buffer> buffer;
  std::mutex mutex;
  std::multimap<void *, std::shared_ptr<void>> host_accessors; // By the address that a map gave.
};

struct LoadedKernel {
  Context context;
  Kernel kernel;
};

using Events = std::vector<sycl::event>;

template <class Object> Object &as(void *handle) { return *static_cast<Object *>(handle); }

// errors.cpp
struct Failure {
  t_error error;
  std::string message;
};
// Records the exception for this thread, and gives the error that stands for it.
t_error error_of(const std::exception_ptr &exception);
// The handler of our queues and contexts, and the call that throws what it was given.
void keep_async_errors(const sycl::exception_list &errors);
void throw_async_error();

// Turns a function that throws into one that returns a t_error.
template <auto function, class... Args> t_error guarded(Args... args) noexcept {
  try {
    function(args...);
    return T_OK;
  } catch (...) {
    return error_of(std::current_exception());
  }
}

// backends.cpp
t_api api_of(sycl::backend backend);
const std::map<std::string, std::vector<void *>> &devices_by_backend();
t_handles devices_of(const std::string &backend);

// devices.cpp
t_device_type type_of(const sycl::device &device);
void device_info(void *device, t_device_info *info);
void device_limits(void *device, int dims, t_limits *limits);

// queues.cpp
void context_new(void *device, void **context);
sycl::property_list queue_properties(unsigned flags);
void queue_new(void *context, unsigned flags, void **queue);
void queue_wait(void *queue);
Events events_of(t_handles events);
void event_wait(t_handles events);
void event_status(void *event, t_status *status);
void event_times(void *event, t_times *times);

// memory.cpp
void memory_new(void *context, const t_memory_request *request, t_mem *memory);
void memory_release(Memory *memory);
Buffer &buffer_in(Memory &memory);
void pointer_kind(void *context, const void *pointer, t_memory_kind *kind);
void map_buffer(const t_command &command);
// Keeps a host accessor until `address`, which the map gives, is unmapped.
void keep_mapped(const t_command &map, std::shared_ptr<void> accessor, const void *address);
void unmap_buffer(const t_command &command);

template <sycl::access_mode mode>
sycl::accessor<unsigned char, 1, mode> accessor_of(sycl::handler &handler, const t_mem &mem) {
  return {buffer_of(mem), handler, sycl::range<1>(mem.size), sycl::id<1>(mem.offset)};
}

// kernels.cpp
void module_new(void *context, const char *stem, void **module);
void module_release(void *module);
void kernel_new(void *module, const char *name, void **kernel);
void kernel_info(void *kernel, const t_shape *group, t_kernel_info *info);
// The kernel of a launch, which is checked against it.
const Kernel &kernel_of(const t_command &launch);
void add_launch(sycl::handler &handler, const t_command &command);

// transfers.cpp. Each puts a command in a group.
void add_copy(sycl::handler &handler, const t_command &command);
void add_copy_rect(sycl::handler &handler, const t_command &command);
void add_fill(sycl::handler &handler, const t_command &command);

// commands.cpp
void add_dependencies(sycl::handler &handler, const Events &after);
void submit(void *queue, const t_command *command, t_handles after, void **event);

// native.cpp
void gate_new(void *context, void **event);
void gate_open(void *event);
void native_of(t_object_kind kind, void *handle, void **native);
void adopt(t_object_kind kind, void *parent, void *native, void **handle);
void add_native_task(sycl::handler &handler, sycl::backend backend, const t_command &command);

} // namespace syclit

#endif
