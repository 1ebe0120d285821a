// NEEDS: SYCL_BACKEND_OPENCL, SYCLIT_HAS_BUNDLES
#include "native.h"
#include "request.hpp"

#include <sycl/backend/opencl.hpp>

constexpr sycl::backend opencl = sycl::backend::opencl;
using State = sycl::bundle_state;

// The kernel stores one int through its first argument.
bool run_once(sycl::queue &queue, const sycl::kernel &kernel, kind::buffer &bytes) {
  queue
      .submit([&](sycl::handler &handler) {
        handler.set_args(sycl::accessor(bytes, handler, sycl::write_only));
        handler.single_task(kernel);
      })
      .wait_and_throw();
  return true;
}

#define GET(type) MEMBER(type, "get_native", sycl::get_native<opencl>(self)),
#define HANDLE(type) r.pointer<type>(2)
#define CONTEXT ARGUMENT(context, 3)
#define BUNDLE(state)                                                                              \
  GET(state)                                                                                       \
  MEMBER(sycl, "make_" #state,                                                                     \
         sycl::make_kernel_bundle<opencl, State::state>(HANDLE(cl_program), CONTEXT)),

// clang-format off
constexpr Member members[] = {
  GET(platform) GET(device) GET(context) GET(queue) GET(event) GET(kernel) GET(buffer)
  BUNDLE(input) BUNDLE(object) BUNDLE(executable)
  MEMBER(sycl, "make_platform", sycl::make_platform<opencl>(HANDLE(cl_platform_id))),
  MEMBER(sycl, "make_device", sycl::make_device<opencl>(HANDLE(cl_device_id))),
  MEMBER(sycl, "make_context", sycl::make_context<opencl>(HANDLE(cl_context))),
  MEMBER(sycl, "make_queue", sycl::make_queue<opencl>(HANDLE(cl_command_queue), CONTEXT)),
  MEMBER(sycl, "make_event", sycl::make_event<opencl>({HANDLE(cl_event)}, CONTEXT)),
  MEMBER(sycl, "make_event_of_all",
         sycl::make_event<opencl>(r.each(3, &Request::pointer<cl_event>), ARGUMENT(context, 2))),
  MEMBER(sycl, "make_kernel", sycl::make_kernel<opencl>(HANDLE(cl_kernel), CONTEXT)),
  MEMBER(sycl, "make_buffer", sycl::make_buffer<opencl, unsigned char>(HANDLE(cl_mem), CONTEXT)),
  MEMBER(sycl, "make_buffer_after",
         sycl::make_buffer<opencl, unsigned char>(HANDLE(cl_mem), CONTEXT, ARGUMENT(event, 4))),
  MEMBER(platform, "has_extension", sycl::opencl::has_extension(self, r.words.at(2))),
  MEMBER(device, "has_extension", sycl::opencl::has_extension(self, r.words.at(2))),
  MEMBER(queue, "run", run_once(self, ARGUMENT(kernel, 2), ARGUMENT(buffer, 3))),
  GETTER(buffer, byte_size)
};
// clang-format on

DEFINE_CALL(const char *, native_reply, void **known, const char *request) {
  return reply_from(members, known, request);
}
