// USM, buffers and their accessors.
#include "transfers.hpp"

#include <algorithm>

namespace syclit {
namespace {

constexpr std::pair<t_memory_kind, sycl::usm::alloc> usm_kinds[] = {
    {T_PLAIN, sycl::usm::alloc::unknown},
    {T_DEVICE, sycl::usm::alloc::device},
    {T_HOST, sycl::usm::alloc::host},
    {T_SHARED, sycl::usm::alloc::shared},
};

void *allocate_usm(const Context &owner, const t_memory_request &request) {
  const auto &[context, device] = owner;
  size_t size = request.size, alignment = request.alignment;
  switch (request.kind) {
  case T_DEVICE:
    return alignment ? sycl::aligned_alloc_device(alignment, size, device, context)
                     : sycl::malloc_device(size, device, context);
  case T_HOST:
    return alignment ? sycl::aligned_alloc_host(alignment, size, context)
                     : sycl::malloc_host(size, context);
  case T_SHARED:
    return alignment ? sycl::aligned_alloc_shared(alignment, size, device, context)
                     : sycl::malloc_shared(size, device, context);
  default:
    lacks("allocating this kind of memory");
  }
}

Memory *new_part(const t_mem &span) {
  Buffer part = sub_buffer(buffer_of(span), sycl::id<1>(span.offset), sycl::range<1>(span.size));
  return new Memory(as<Memory>(span.handle).context, part);
}

Buffer make_buffer(const t_memory_request &request) {
  auto *host = static_cast<unsigned char *>(request.host_data);
  if (request.use == T_USE_HOST_DATA)
    return {host, sycl::range<1>(request.size), {sycl::property::buffer::use_host_ptr()}};
  if (request.use == T_COPY_HOST_DATA)
    return {host, host + request.size};
  return {sycl::range<1>(request.size)};
}

template <sycl::access_mode mode>
void map_as(const t_command &command, const sycl::property_list &properties) {
  const t_mem &span = command.to;
  auto accessor = std::make_shared<sycl::host_accessor<unsigned char, 1, mode>>(
      buffer_of(span), sycl::range<1>(span.size), sycl::id<1>(span.offset), properties);
  keep_mapped(command, accessor, accessor->empty() ? nullptr : &(*accessor)[0]);
}

} // namespace

void memory_new(void *context, const t_memory_request *request, t_mem *mem) {
  const auto &owner = as<Context>(context);
  if (request->kind == T_BUFFER) {
    mem->handle = request->parent ? new_part(*request->parent)
                                  : new Memory(owner.context, make_buffer(*request));
    mem->base = nullptr;
    return;
  }
  void *pointer = allocate_usm(owner, *request);
  if (!pointer)
    throw Failure{T_ERR_MEMORY, "the allocation gave a null pointer"};
  mem->handle = new Memory(owner.context, pointer);
  mem->base = static_cast<char *>(pointer);
}

void memory_release(Memory *memory) {
  std::unique_ptr<Memory> owned(memory);
  if (memory->pointer)
    sycl::free(memory->pointer, memory->context);
}

void pointer_kind(void *context, const void *pointer, t_memory_kind *kind) {
  sycl::usm::alloc answer = sycl::get_pointer_type(pointer, as<Context>(context).context);
  for (auto [ours, theirs] : usm_kinds)
    if (theirs == answer)
      *kind = ours;
}

Buffer &buffer_in(Memory &memory) {
  if (!memory.buffer)
    lacks("this operation on USM");
  return *memory.buffer;
}

Buffer &buffer_of(const t_mem &mem) {
  if (!mem.handle)
    lacks("this operation on plain host memory");
  return buffer_in(as<Memory>(mem.handle));
}

bool has_buffer(const t_args &args) {
  return std::any_of(args.items, args.items + args.count, [](const t_arg &arg) {
    return arg.kind == T_ARG_MEMORY && arg.mem.kind == T_BUFFER;
  });
}

Reader reader_of(sycl::handler &handler, const t_mem &mem) {
  return mem.kind == T_BUFFER ? accessor_of<sycl::access_mode::read>(handler, mem) : Reader();
}

Updater updater_of(sycl::handler &handler, const t_mem &mem) {
  return mem.kind == T_BUFFER ? accessor_of<sycl::access_mode::read_write>(handler, mem)
                              : Updater();
}

void keep_mapped(const t_command &map, std::shared_ptr<void> accessor, const void *address) {
  *map.mapped = const_cast<void *>(address);
  auto &memory = as<Memory>(map.to.handle);
  std::lock_guard lock(memory.mutex);
  memory.host_accessors.emplace(*map.mapped, std::move(accessor));
}

void map_buffer(const t_command &command) {
  with_access(command.access, [&](auto mode, const sycl::property_list &properties) {
    map_as<decltype(mode)::value>(command, properties);
  });
}

void unmap_buffer(const t_command &command) {
  auto &memory = as<Memory>(command.to.handle);
  std::lock_guard lock(memory.mutex);
  auto found = memory.host_accessors.find(*command.mapped);
  if (found == memory.host_accessors.end())
    lacks("unmapping an address that no host accessor gave");
  memory.host_accessors.erase(found);
}

} // namespace syclit
