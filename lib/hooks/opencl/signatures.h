// Each OpenCL call as a list of named parameters. A name has one type and one meaning in every
// call, so that counts and faults are written once for all the calls that share it. The compiler
// checks each row against OpenCL's own prototype.
#ifndef SYCLIT_HOOKS_OPENCL_SIGNATURES_H
#define SYCLIT_HOOKS_OPENCL_SIGNATURES_H

#include <syclit/opencl_calls.h>

typedef void (*opencl_program_callback)(cl_program, void *);
typedef void (*opencl_error_callback)(const char *, const void *, size_t, void *);
typedef void (*opencl_context_callback)(cl_context, void *);
typedef void (*opencl_event_callback)(cl_event, cl_int, void *);
typedef void (*opencl_mem_callback)(cl_mem, void *);
typedef void (*opencl_free_callback)(cl_command_queue, cl_uint, void **, void *);
typedef void (*opencl_native_function)(void *);

// X(type, name, how the trace shows it)
// clang-format off
#define OPENCL_PARAMETERS(X) \
  X(cl_platform_id, platform, HIDDEN) X(cl_device_id, device, HIDDEN) \
  X(cl_context, context, HIDDEN) X(cl_command_queue, queue, HIDDEN) \
  X(cl_program, program, HIDDEN) X(cl_kernel, kernel, KERNEL) X(cl_event, event, HIDDEN) \
  X(cl_mem, to_mem, HIDDEN) X(cl_mem, from_mem, HIDDEN) X(cl_mem, mem, HIDDEN) \
  X(void *, to, HIDDEN) X(const void *, from, HIDDEN) X(void *, pointer, HIDDEN) \
  X(void *, host, HIDDEN) X(const void *, value, HIDDEN) X(void *, data, HIDDEN) \
  X(size_t, size, NUMBER) X(size_t, offset, NUMBER) X(size_t, to_offset, NUMBER) \
  X(size_t, from_offset, NUMBER) X(const void *, pattern, HIDDEN) X(size_t, pattern_size, NUMBER) \
  X(cl_int, byte, SIGNED) X(cl_bool, blocking, NUMBER) X(cl_bitfield, flags, HEX) \
  X(cl_uint, alignment, NUMBER) X(cl_uint, index, NUMBER) X(cl_uint, count, NUMBER) \
  X(cl_uint, waits, NUMBER) X(const cl_event *, wait_list, HIDDEN) \
  X(cl_event *, event_out, HIDDEN) X(cl_int, status, SIGNED) X(cl_int *, code_out, HIDDEN) \
  X(cl_uint, param, CONSTANT) X(size_t, room, HIDDEN) X(void *, answer, HIDDEN) \
  X(size_t *, answer_size, HIDDEN) X(cl_uint *, count_out, HIDDEN) \
  X(cl_uint, dims, HIDDEN) X(const size_t *, global_offset, RANGE) \
  X(const size_t *, global, RANGE) X(const size_t *, local, RANGE) \
  X(const size_t *, to_origin, TRIPLE) X(const size_t *, from_origin, TRIPLE) \
  X(const size_t *, region, TRIPLE) X(size_t, to_row, NUMBER) X(size_t, to_slice, NUMBER) \
  X(size_t, from_row, NUMBER) X(size_t, from_slice, NUMBER) \
  X(const char *, name, TEXT) X(const char *, options, TEXT) X(const char **, texts, HIDDEN) \
  X(const size_t *, sizes, HIDDEN) X(const unsigned char **, binaries, HIDDEN) \
  X(cl_int *, statuses, HIDDEN) X(const cl_properties *, properties, HIDDEN) \
  X(const intptr_t *, wide_properties, HIDDEN) X(cl_uint, device_count, HIDDEN) \
  X(const cl_device_id *, devices, HIDDEN) X(const cl_program *, programs, HIDDEN) \
  X(const cl_mem *, mems, HIDDEN) X(const void **, spans, HIDDEN) X(void **, pointers, HIDDEN) \
  X(cl_platform_id *, platforms_out, HIDDEN) X(cl_device_id *, devices_out, HIDDEN) \
  X(cl_kernel *, kernels_out, HIDDEN) X(cl_ulong *, device_time, HIDDEN) \
  X(cl_ulong *, host_time, HIDDEN) X(const cl_image_format *, format, HIDDEN) \
  X(size_t, width, NUMBER) X(size_t, height, NUMBER) X(size_t, depth, NUMBER) \
  X(size_t *, row_out, HIDDEN) X(size_t *, slice_out, HIDDEN) \
  X(cl_image_format *, formats_out, HIDDEN) X(cl_sampler, sampler, HIDDEN) \
  X(cl_bool, normalized, NUMBER) X(cl_uint, addressing, CONSTANT) X(cl_uint, filter, CONSTANT) \
  X(const cl_image_desc *, image, HIDDEN) X(opencl_program_callback, on_built, HIDDEN) \
  X(opencl_error_callback, on_error, HIDDEN) X(opencl_context_callback, on_context_end, HIDDEN) \
  X(opencl_event_callback, on_status, HIDDEN) X(opencl_mem_callback, on_mem_end, HIDDEN) \
  X(opencl_free_callback, on_free, HIDDEN) X(opencl_native_function, function, HIDDEN) \
  X(cl_uint, packet_size, NUMBER) X(cl_bool, enable, NUMBER) X(cl_bitfield *, flags_out, HIDDEN)

#define OPENCL_EVENTS waits, wait_list, event_out
#define OPENCL_QUERY param, room, answer, answer_size

// Calls are of three forms: CODE returns an error code; MAKES returns a handle or pointer of the
// type that its prototype states, and may store a code; VOID returns nothing.
// X(form, name, parameters...)
#define OPENCL_CORE_SIGNATURES(X) \
  X(CODE, clBuildProgram, program, device_count, devices, options, on_built, data) \
  X(MAKES, clCloneKernel, kernel, code_out) \
  X(CODE, clCompileProgram, program, device_count, devices, options, count, programs, texts, \
    on_built, data) \
  X(MAKES, clCreateBuffer, context, flags, size, host, code_out) \
  X(MAKES, clCreateBufferWithProperties, context, properties, flags, size, host, code_out) \
  X(MAKES, clCreateCommandQueue, context, device, flags, code_out) \
  X(MAKES, clCreateCommandQueueWithProperties, context, device, properties, code_out) \
  X(MAKES, clCreateContext, wide_properties, device_count, devices, on_error, data, code_out) \
  X(MAKES, clCreateContextFromType, wide_properties, flags, on_error, data, code_out) \
  X(MAKES, clCreateKernel, program, name, code_out) \
  X(CODE, clCreateKernelsInProgram, program, count, kernels_out, count_out) \
  X(MAKES, clCreatePipe, context, flags, packet_size, count, wide_properties, code_out) \
  X(MAKES, clCreateProgramWithBinary, context, device_count, devices, sizes, binaries, statuses, \
    code_out) \
  X(MAKES, clCreateProgramWithBuiltInKernels, context, device_count, devices, name, code_out) \
  X(MAKES, clCreateProgramWithIL, context, value, size, code_out) \
  X(MAKES, clCreateProgramWithSource, context, count, texts, sizes, code_out) \
  X(MAKES, clCreateSubBuffer, mem, flags, param, value, code_out) \
  X(CODE, clCreateSubDevices, device, wide_properties, count, devices_out, count_out) \
  X(MAKES, clCreateUserEvent, context, code_out) \
  X(CODE, clEnqueueBarrier, queue) \
  X(CODE, clEnqueueBarrierWithWaitList, queue, OPENCL_EVENTS) \
  X(CODE, clEnqueueCopyBuffer, queue, from_mem, to_mem, from_offset, to_offset, size, \
    OPENCL_EVENTS) \
  X(CODE, clEnqueueCopyBufferRect, queue, from_mem, to_mem, from_origin, to_origin, region, \
    from_row, from_slice, to_row, to_slice, OPENCL_EVENTS) \
  X(CODE, clEnqueueFillBuffer, queue, to_mem, pattern, pattern_size, to_offset, size, \
    OPENCL_EVENTS) \
  X(MAKES, clEnqueueMapBuffer, queue, mem, blocking, flags, offset, size, OPENCL_EVENTS, code_out) \
  X(CODE, clEnqueueMarker, queue, event_out) \
  X(CODE, clEnqueueMarkerWithWaitList, queue, OPENCL_EVENTS) \
  X(CODE, clEnqueueMigrateMemObjects, queue, count, mems, flags, OPENCL_EVENTS) \
  X(CODE, clEnqueueNDRangeKernel, queue, kernel, dims, global_offset, global, local, \
    OPENCL_EVENTS) \
  X(CODE, clEnqueueNativeKernel, queue, function, data, size, count, mems, spans, OPENCL_EVENTS) \
  X(CODE, clEnqueueReadBuffer, queue, from_mem, blocking, from_offset, size, to, OPENCL_EVENTS) \
  X(CODE, clEnqueueReadBufferRect, queue, from_mem, blocking, from_origin, to_origin, region, \
    from_row, from_slice, to_row, to_slice, to, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMFree, queue, count, pointers, on_free, data, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMMap, queue, blocking, flags, pointer, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMMemFill, queue, to, pattern, pattern_size, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMMemcpy, queue, blocking, to, from, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMMigrateMem, queue, count, spans, sizes, flags, OPENCL_EVENTS) \
  X(CODE, clEnqueueSVMUnmap, queue, pointer, OPENCL_EVENTS) \
  X(CODE, clEnqueueTask, queue, kernel, OPENCL_EVENTS) \
  X(CODE, clEnqueueUnmapMemObject, queue, mem, pointer, OPENCL_EVENTS) \
  X(CODE, clEnqueueWaitForEvents, queue, waits, wait_list) \
  X(CODE, clEnqueueWriteBuffer, queue, to_mem, blocking, to_offset, size, from, OPENCL_EVENTS) \
  X(CODE, clEnqueueWriteBufferRect, queue, to_mem, blocking, to_origin, from_origin, region, \
    to_row, to_slice, from_row, from_slice, from, OPENCL_EVENTS) \
  X(CODE, clFinish, queue) \
  X(CODE, clFlush, queue) \
  X(CODE, clGetCommandQueueInfo, queue, OPENCL_QUERY) \
  X(CODE, clGetContextInfo, context, OPENCL_QUERY) \
  X(CODE, clGetDeviceAndHostTimer, device, device_time, host_time) \
  X(CODE, clGetDeviceIDs, platform, flags, count, devices_out, count_out) \
  X(CODE, clGetDeviceInfo, device, OPENCL_QUERY) \
  X(CODE, clGetEventInfo, event, OPENCL_QUERY) \
  X(CODE, clGetEventProfilingInfo, event, OPENCL_QUERY) \
  X(MAKES, clGetExtensionFunctionAddress, name) \
  X(MAKES, clGetExtensionFunctionAddressForPlatform, platform, name) \
  X(CODE, clGetHostTimer, device, host_time) \
  X(CODE, clGetKernelArgInfo, kernel, index, OPENCL_QUERY) \
  X(CODE, clGetKernelInfo, kernel, OPENCL_QUERY) \
  X(CODE, clGetKernelSubGroupInfo, kernel, device, param, size, value, room, answer, answer_size) \
  X(CODE, clGetKernelWorkGroupInfo, kernel, device, OPENCL_QUERY) \
  X(CODE, clGetMemObjectInfo, mem, OPENCL_QUERY) \
  X(CODE, clGetPipeInfo, mem, OPENCL_QUERY) \
  X(CODE, clGetPlatformIDs, count, platforms_out, count_out) \
  X(CODE, clGetPlatformInfo, platform, OPENCL_QUERY) \
  X(CODE, clGetProgramBuildInfo, program, device, OPENCL_QUERY) \
  X(CODE, clGetProgramInfo, program, OPENCL_QUERY) \
  X(MAKES, clLinkProgram, context, device_count, devices, options, count, programs, on_built, \
    data, code_out) \
  X(CODE, clReleaseCommandQueue, queue) X(CODE, clRetainCommandQueue, queue) \
  X(CODE, clReleaseContext, context) X(CODE, clRetainContext, context) \
  X(CODE, clReleaseDevice, device) X(CODE, clRetainDevice, device) \
  X(CODE, clReleaseEvent, event) X(CODE, clRetainEvent, event) \
  X(CODE, clReleaseKernel, kernel) X(CODE, clRetainKernel, kernel) \
  X(CODE, clReleaseMemObject, mem) X(CODE, clRetainMemObject, mem) \
  X(CODE, clReleaseProgram, program) X(CODE, clRetainProgram, program) \
  X(MAKES, clSVMAlloc, context, flags, size, alignment) \
  X(VOID, clSVMFree, context, pointer) \
  X(CODE, clSetCommandQueueProperty, queue, flags, enable, flags_out) \
  X(CODE, clSetContextDestructorCallback, context, on_context_end, data) \
  X(CODE, clSetDefaultDeviceCommandQueue, context, device, queue) \
  X(CODE, clSetEventCallback, event, status, on_status, data) \
  X(CODE, clSetKernelArg, kernel, index, size, value) \
  X(CODE, clSetKernelArgSVMPointer, kernel, index, value) \
  X(CODE, clSetKernelExecInfo, kernel, param, size, value) \
  X(CODE, clSetMemObjectDestructorCallback, mem, on_mem_end, data) \
  X(CODE, clSetProgramReleaseCallback, program, on_built, data) \
  X(CODE, clSetProgramSpecializationConstant, program, index, size, value) \
  X(CODE, clSetUserEventStatus, event, status) \
  X(CODE, clUnloadPlatformCompiler, platform) \
  OPENCL_IMAGE_SIGNATURES(X) \
  X(CODE, clWaitForEvents, waits, wait_list)

#define OPENCL_IMAGE_SIGNATURES(X) \
  X(MAKES, clCreateImage, context, flags, format, image, host, code_out) \
  X(MAKES, clCreateImage2D, context, flags, format, width, height, from_row, host, code_out) \
  X(MAKES, clCreateImage3D, context, flags, format, width, height, depth, from_row, from_slice, \
    host, code_out) \
  X(MAKES, clCreateImageWithProperties, context, properties, flags, format, image, host, code_out) \
  X(MAKES, clCreateSampler, context, normalized, addressing, filter, code_out) \
  X(MAKES, clCreateSamplerWithProperties, context, properties, code_out) \
  X(CODE, clEnqueueCopyBufferToImage, queue, from_mem, to_mem, from_offset, to_origin, region, \
    OPENCL_EVENTS) \
  X(CODE, clEnqueueCopyImage, queue, from_mem, to_mem, from_origin, to_origin, region, \
    OPENCL_EVENTS) \
  X(CODE, clEnqueueCopyImageToBuffer, queue, from_mem, to_mem, from_origin, region, to_offset, \
    OPENCL_EVENTS) \
  X(CODE, clEnqueueFillImage, queue, to_mem, pattern, to_origin, region, OPENCL_EVENTS) \
  X(MAKES, clEnqueueMapImage, queue, mem, blocking, flags, from_origin, region, row_out, \
    slice_out, OPENCL_EVENTS, code_out) \
  X(CODE, clEnqueueReadImage, queue, from_mem, blocking, from_origin, region, to_row, to_slice, \
    to, OPENCL_EVENTS) \
  X(CODE, clEnqueueWriteImage, queue, to_mem, blocking, to_origin, region, from_row, from_slice, \
    from, OPENCL_EVENTS) \
  X(CODE, clGetImageInfo, mem, OPENCL_QUERY) \
  X(CODE, clGetSamplerInfo, sampler, OPENCL_QUERY) \
  X(CODE, clGetSupportedImageFormats, context, flags, param, count, formats_out, count_out) \
  X(CODE, clReleaseSampler, sampler) X(CODE, clRetainSampler, sampler)

// Calls that a program looks up by name.
#define OPENCL_EXTENSION_SIGNATURES(X) \
  X(MAKES, clCreateBufferWithPropertiesINTEL, context, properties, flags, size, host, code_out) \
  X(MAKES, clDeviceMemAllocINTEL, context, device, properties, size, alignment, code_out) \
  X(MAKES, clHostMemAllocINTEL, context, properties, size, alignment, code_out) \
  X(MAKES, clSharedMemAllocINTEL, context, device, properties, size, alignment, code_out) \
  X(CODE, clMemFreeINTEL, context, pointer) \
  X(CODE, clMemBlockingFreeINTEL, context, pointer) \
  X(CODE, clGetMemAllocInfoINTEL, context, value, OPENCL_QUERY) \
  X(CODE, clSetKernelArgMemPointerINTEL, kernel, index, value) \
  X(CODE, clEnqueueMemFillINTEL, queue, to, pattern, pattern_size, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueMemsetINTEL, queue, to, byte, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueMemcpyINTEL, queue, blocking, to, from, size, OPENCL_EVENTS) \
  X(CODE, clEnqueueMemAdviseINTEL, queue, value, size, param, OPENCL_EVENTS) \
  X(CODE, clEnqueueMigrateMemINTEL, queue, value, size, flags, OPENCL_EVENTS)
// clang-format on

#define OPENCL_SIGNATURES(X) OPENCL_CORE_SIGNATURES(X) OPENCL_EXTENSION_SIGNATURES(X)

#endif
