// OpenCL's entry points and error codes, each list written once.
#ifndef SYCLIT_OPENCL_CALLS_H
#define SYCLIT_OPENCL_CALLS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

// clang-format off
#define T_OPENCL_IMAGE_CALLS(X) \
  X(clCreateImage) X(clCreateImage2D) X(clCreateImage3D) X(clCreateImageWithProperties) \
  X(clCreateSampler) X(clCreateSamplerWithProperties) X(clEnqueueCopyBufferToImage) \
  X(clEnqueueCopyImage) X(clEnqueueCopyImageToBuffer) X(clEnqueueFillImage) X(clEnqueueMapImage) \
  X(clEnqueueReadImage) X(clEnqueueWriteImage) X(clGetImageInfo) X(clGetSamplerInfo) \
  X(clGetSupportedImageFormats) X(clReleaseSampler) X(clRetainSampler)

#define T_OPENCL_CALLS(X) \
  X(clBuildProgram) X(clCloneKernel) X(clCompileProgram) X(clCreateBuffer) \
  X(clCreateBufferWithProperties) X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) \
  X(clCreateContext) X(clCreateContextFromType) X(clCreateKernel) X(clCreateKernelsInProgram) \
  X(clCreateProgramWithBinary) X(clCreateProgramWithBuiltInKernels) X(clCreateProgramWithIL) \
  X(clCreateProgramWithSource) X(clCreateSubBuffer) X(clCreateSubDevices) X(clCreateUserEvent) \
  X(clEnqueueBarrier) X(clEnqueueBarrierWithWaitList) X(clEnqueueCopyBuffer) \
  X(clEnqueueCopyBufferRect) X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) X(clEnqueueMarker) \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueMigrateMemObjects) X(clEnqueueNDRangeKernel) \
  X(clEnqueueNativeKernel) X(clEnqueueReadBuffer) X(clEnqueueReadBufferRect) \
  X(clEnqueueSVMFree) X(clEnqueueSVMMap) X(clEnqueueSVMMemFill) X(clEnqueueSVMMemcpy) \
  X(clEnqueueSVMMigrateMem) X(clEnqueueSVMUnmap) X(clEnqueueTask) X(clEnqueueUnmapMemObject) \
  X(clEnqueueWaitForEvents) X(clEnqueueWriteBuffer) X(clEnqueueWriteBufferRect) X(clFinish) \
  X(clFlush) X(clGetCommandQueueInfo) X(clGetContextInfo) X(clGetDeviceAndHostTimer) \
  X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo) X(clGetEventProfilingInfo) \
  X(clGetExtensionFunctionAddressForPlatform) X(clGetHostTimer) X(clGetKernelArgInfo) \
  X(clGetKernelInfo) X(clGetKernelSubGroupInfo) X(clGetKernelWorkGroupInfo) \
  X(clGetMemObjectInfo) X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) \
  X(clGetProgramInfo) X(clLinkProgram) X(clReleaseCommandQueue) X(clReleaseContext) \
  X(clReleaseDevice) X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject) \
  X(clReleaseProgram) X(clRetainCommandQueue) X(clRetainContext) X(clRetainDevice) \
  X(clRetainEvent) X(clRetainKernel) X(clRetainMemObject) X(clRetainProgram) X(clSVMAlloc) \
  X(clSVMFree) X(clSetContextDestructorCallback) X(clSetEventCallback) X(clSetKernelArg) \
  X(clSetKernelArgSVMPointer) X(clSetKernelExecInfo) X(clSetMemObjectDestructorCallback) \
  X(clSetProgramSpecializationConstant) X(clSetUserEventStatus) X(clUnloadPlatformCompiler) \
  X(clWaitForEvents) X(clCreatePipe) X(clGetPipeInfo) X(clSetCommandQueueProperty) \
  X(clSetDefaultDeviceCommandQueue) X(clSetProgramReleaseCallback) \
  T_OPENCL_IMAGE_CALLS(X)

#define T_OPENCL_USM_CALLS(X) \
  X(clDeviceMemAllocINTEL) X(clHostMemAllocINTEL) X(clSharedMemAllocINTEL) X(clMemFreeINTEL) \
  X(clMemBlockingFreeINTEL) X(clGetMemAllocInfoINTEL) X(clSetKernelArgMemPointerINTEL) \
  X(clEnqueueMemFillINTEL) X(clEnqueueMemcpyINTEL) X(clEnqueueMemAdviseINTEL) \
  X(clEnqueueMigrateMemINTEL)

#define T_OPENCL_ERRORS(X) \
  X(CL_SUCCESS) X(CL_DEVICE_NOT_FOUND) X(CL_DEVICE_NOT_AVAILABLE) X(CL_COMPILER_NOT_AVAILABLE) \
  X(CL_MEM_OBJECT_ALLOCATION_FAILURE) X(CL_OUT_OF_RESOURCES) X(CL_OUT_OF_HOST_MEMORY) \
  X(CL_PROFILING_INFO_NOT_AVAILABLE) X(CL_MEM_COPY_OVERLAP) X(CL_IMAGE_FORMAT_MISMATCH) \
  X(CL_IMAGE_FORMAT_NOT_SUPPORTED) X(CL_BUILD_PROGRAM_FAILURE) X(CL_MAP_FAILURE) \
  X(CL_MISALIGNED_SUB_BUFFER_OFFSET) X(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) \
  X(CL_COMPILE_PROGRAM_FAILURE) X(CL_LINKER_NOT_AVAILABLE) X(CL_LINK_PROGRAM_FAILURE) \
  X(CL_DEVICE_PARTITION_FAILED) X(CL_KERNEL_ARG_INFO_NOT_AVAILABLE) X(CL_INVALID_VALUE) \
  X(CL_INVALID_DEVICE_TYPE) X(CL_INVALID_PLATFORM) X(CL_INVALID_DEVICE) X(CL_INVALID_CONTEXT) \
  X(CL_INVALID_QUEUE_PROPERTIES) X(CL_INVALID_COMMAND_QUEUE) X(CL_INVALID_HOST_PTR) \
  X(CL_INVALID_MEM_OBJECT) X(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR) X(CL_INVALID_IMAGE_SIZE) \
  X(CL_INVALID_SAMPLER) X(CL_INVALID_BINARY) X(CL_INVALID_BUILD_OPTIONS) X(CL_INVALID_PROGRAM) \
  X(CL_INVALID_PROGRAM_EXECUTABLE) X(CL_INVALID_KERNEL_NAME) X(CL_INVALID_KERNEL_DEFINITION) \
  X(CL_INVALID_KERNEL) X(CL_INVALID_ARG_INDEX) X(CL_INVALID_ARG_VALUE) X(CL_INVALID_ARG_SIZE) \
  X(CL_INVALID_KERNEL_ARGS) X(CL_INVALID_WORK_DIMENSION) X(CL_INVALID_WORK_GROUP_SIZE) \
  X(CL_INVALID_WORK_ITEM_SIZE) X(CL_INVALID_GLOBAL_OFFSET) X(CL_INVALID_EVENT_WAIT_LIST) \
  X(CL_INVALID_EVENT) X(CL_INVALID_OPERATION) X(CL_INVALID_GL_OBJECT) X(CL_INVALID_BUFFER_SIZE) \
  X(CL_INVALID_MIP_LEVEL) X(CL_INVALID_GLOBAL_WORK_SIZE) X(CL_INVALID_PROPERTY) \
  X(CL_INVALID_IMAGE_DESCRIPTOR) X(CL_INVALID_COMPILER_OPTIONS) X(CL_INVALID_LINKER_OPTIONS) \
  X(CL_INVALID_DEVICE_PARTITION_COUNT) X(CL_INVALID_PIPE_SIZE) X(CL_INVALID_DEVICE_QUEUE) \
  X(CL_INVALID_SPEC_ID) X(CL_MAX_SIZE_RESTRICTION_EXCEEDED) X(CL_PLATFORM_NOT_FOUND_KHR)

// clang-format on

#endif
