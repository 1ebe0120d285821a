// What a kernel unit and the bridge share. A change here recompiles every kernel.
#ifndef SYCLIT_SYCL_REGISTRY_HPP
#define SYCLIT_SYCL_REGISTRY_HPP

#include "routes.hpp"

#include <syclit/command_types.h>

namespace syclit {

enum class Form { single_task, range, nd_range };

// `size` is that of a value, or of one element of memory, of local memory or of a reduction.
struct Parameter {
  t_arg_kind kind;
  size_t size;
};

// The bridge checks a launch against this record, so `launch` may trust its command.
struct Kernel {
  const char *module, *name;
  Form form;
  int dims;
  size_t parameter_count;
  const Parameter *parameters;
  KernelId (*id)();
  void (*launch)(Route &route, const t_command &command);
};

// A static one of these makes a kernel known when its unit is loaded.
struct Registration {
  explicit Registration(const Kernel &kernel);
};

// Every buffer of the portable API is one of bytes.
using Buffer = sycl::buffer<unsigned char, 1>;
using Reader = sycl::accessor<unsigned char, 1, sycl::access_mode::read>;
using Updater = sycl::accessor<unsigned char, 1, sycl::access_mode::read_write>;

Buffer &buffer_of(const t_mem &mem);
// Whether any T_ARG_MEMORY argument is a buffer.
bool has_buffer(const t_args &args);
// An accessor to the span of a buffer, or an empty one for other memory.
Reader reader_of(sycl::handler &handler, const t_mem &mem);
Updater updater_of(sycl::handler &handler, const t_mem &mem);

} // namespace syclit

#endif
