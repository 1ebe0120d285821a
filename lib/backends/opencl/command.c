// Each command as the one clEnqueue call that does it.
#include "driver.h"

static cl_mem buffer_of(t_mem mem) {
  return mem.kind == T_BUFFER ? ((opencl_memory *)mem.handle)->buffer : NULL;
}

// The host side of a buffer's read or write must be memory that the host may touch.
static bool pairs_buffer_with_device_pointer(const t_command *command) {
  t_memory_kind to = command->to.kind, from = command->from.kind;
  return (to == T_BUFFER && from == T_DEVICE) || (to == T_DEVICE && from == T_BUFFER);
}

static t_error copy(const opencl_queue *queue, const t_command *command, opencl_order order) {
  t_mem to = command->to, from = command->from;
  cl_bool blocking = command->blocking;
  if (pairs_buffer_with_device_pointer(command))
    return T_LACKS("OpenCL has no copy between a buffer and a device pointer");
  if (buffer_of(to) && buffer_of(from))
    return blocking ? T_LACKS("OpenCL has no blocking copy between buffers")
                    : OPENCL(clEnqueueCopyBuffer, queue->native, buffer_of(from), buffer_of(to),
                             from.offset, to.offset, to.size, ORDER(order));
  if (buffer_of(to))
    return OPENCL(clEnqueueWriteBuffer, queue->native, buffer_of(to), blocking, to.offset, to.size,
                  t_address(from), ORDER(order));
  if (buffer_of(from))
    return OPENCL(clEnqueueReadBuffer, queue->native, buffer_of(from), blocking, from.offset,
                  to.size, t_address(to), ORDER(order));
  if (queue->device->has_intel_usm)
    return OPENCL_USM(queue->device, clEnqueueMemcpyINTEL, queue->native, blocking, t_address(to),
                      t_address(from), to.size, ORDER(order));
  if (!queue->device->info.features[T_USM_DEVICE])
    return T_LACKS("the device has no SVM, so no copy between pointers");
  return OPENCL(clEnqueueSVMMemcpy, queue->native, blocking, t_address(to), t_address(from),
                to.size, ORDER(order));
}

static t_error copy_rect(const opencl_queue *queue, const t_command *command, opencl_order order) {
  t_mem to = command->to, from = command->from;
  t_layout out = command->rect.to, in = command->rect.from;
  const size_t region[] = {command->rect.width, command->rect.height, command->rect.depth};
  const size_t out_origin[] = {out.x + (buffer_of(to) ? to.offset : 0), out.y, out.z};
  const size_t in_origin[] = {in.x + (buffer_of(from) ? from.offset : 0), in.y, in.z};
  if (pairs_buffer_with_device_pointer(command) || !(buffer_of(to) || buffer_of(from)))
    return T_LACKS("OpenCL has strided copies only between a buffer and a buffer or the host");
  if (!buffer_of(from))
    return OPENCL(clEnqueueWriteBufferRect, queue->native, buffer_of(to), command->blocking,
                  out_origin, in_origin, region, out.row_pitch, out.slice_pitch, in.row_pitch,
                  in.slice_pitch, t_address(from), ORDER(order));
  if (!buffer_of(to))
    return OPENCL(clEnqueueReadBufferRect, queue->native, buffer_of(from), command->blocking,
                  in_origin, out_origin, region, in.row_pitch, in.slice_pitch, out.row_pitch,
                  out.slice_pitch, t_address(to), ORDER(order));
  if (command->blocking)
    return T_LACKS("OpenCL has no blocking copy between buffers");
  return OPENCL(clEnqueueCopyBufferRect, queue->native, buffer_of(from), buffer_of(to), in_origin,
                out_origin, region, in.row_pitch, in.slice_pitch, out.row_pitch, out.slice_pitch,
                ORDER(order));
}

static t_error fill(const opencl_queue *queue, const t_command *command, opencl_order order) {
  t_mem to = command->to;
  if (to.kind == T_PLAIN)
    return T_LACKS("OpenCL cannot fill plain host memory");
  if (buffer_of(to))
    return OPENCL(clEnqueueFillBuffer, queue->native, buffer_of(to), command->pattern,
                  command->pattern_size, to.offset, to.size, ORDER(order));
  if (queue->device->has_intel_usm)
    return OPENCL_USM(queue->device, clEnqueueMemFillINTEL, queue->native, t_address(to),
                      command->pattern, command->pattern_size, to.size, ORDER(order));
  return OPENCL(clEnqueueSVMMemFill, queue->native, t_address(to), command->pattern,
                command->pattern_size, to.size, ORDER(order));
}

static t_error prefetch(const opencl_queue *queue, t_mem mem, opencl_order order) {
  const void *pointer = t_address(mem);
  // OpenCL says which arguments may be reused after a call, and this list is not among them.
  if (buffer_of(mem))
    return OPENCL(clEnqueueMigrateMemObjects, queue->native, 1,
                  &((opencl_memory *)mem.handle)->buffer, 0, ORDER(order));
  if (!queue->device->has_intel_usm)
    return OPENCL(clEnqueueSVMMigrateMem, queue->native, 1, &pointer, &mem.size, 0, ORDER(order));
  return T_LACKS("clEnqueueMigrateMemINTEL needs a flag, and none moves memory to the device");
}

static t_error map(const opencl_queue *queue, const t_command *command, opencl_order order) {
  static const cl_map_flags flags[] = {[T_READ] = CL_MAP_READ,
                                       [T_WRITE] = CL_MAP_WRITE,
                                       [T_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE,
                                       [T_OVERWRITE] = CL_MAP_WRITE_INVALIDATE_REGION};
  t_mem mem = command->to;
  if (!buffer_of(mem))
    return T_LACKS("only buffers are mapped");
  cl_int code = CL_SUCCESS;
  *command->mapped =
      opencl.clEnqueueMapBuffer(queue->native, buffer_of(mem), command->blocking,
                                flags[command->access], mem.offset, mem.size, ORDER(order), &code);
  return opencl_result("clEnqueueMapBuffer", code);
}

t_error opencl_submit(void *handle, const t_command *command, t_handles after, void **event) {
  const opencl_queue *queue = handle;
  opencl_order order = {(cl_uint)after.count, after.count ? (const cl_event *)after.items : NULL,
                        (cl_event *)event};
  switch (command->kind) {
  case T_CMD_COPY:
    return copy(queue, command, order);
  case T_CMD_COPY_RECT:
    return copy_rect(queue, command, order);
  case T_CMD_FILL:
  case T_CMD_MEMSET:
    return fill(queue, command, order);
  case T_CMD_PREFETCH:
    return prefetch(queue, command->to, order);
  case T_CMD_MAP:
    return map(queue, command, order);
  case T_CMD_UNMAP:
    return OPENCL(clEnqueueUnmapMemObject, queue->native, buffer_of(command->to), *command->mapped,
                  ORDER(order));
  case T_CMD_LAUNCH:
    return opencl_launch(queue, command, order);
  case T_CMD_MARKER:
    return OPENCL(clEnqueueMarkerWithWaitList, queue->native, ORDER(order));
  case T_CMD_BARRIER:
    return OPENCL(clEnqueueBarrierWithWaitList, queue->native, ORDER(order));
  default:
    return T_LACKS("OpenCL has no such command");
  }
}
