// Exceptions, synchronous and asynchronous, as t_error.
#include "bridge.hpp"

#include <utility>

namespace syclit {
namespace {

constexpr std::pair<sycl::errc, t_error> error_table[] = {
    {sycl::errc::kernel, T_ERR_KERNEL},
    {sycl::errc::accessor, T_ERR_ACCESSOR},
    {sycl::errc::nd_range, T_ERR_ND_RANGE},
    {sycl::errc::event, T_ERR_EVENT},
    {sycl::errc::kernel_argument, T_ERR_KERNEL_ARGUMENT},
    {sycl::errc::build, T_ERR_BUILD},
    {sycl::errc::invalid, T_ERR_INVALID},
    {sycl::errc::memory_allocation, T_ERR_MEMORY},
    {sycl::errc::platform, T_ERR_PLATFORM},
    {sycl::errc::profiling, T_ERR_PROFILING},
    {sycl::errc::feature_not_supported, T_ERR_FEATURE_NOT_SUPPORTED},
    {sycl::errc::kernel_not_supported, T_ERR_KERNEL_NOT_SUPPORTED},
    {sycl::errc::backend_mismatch, T_ERR_BACKEND_MISMATCH},
};

// One for the process, since a runtime may call a handler on a thread of its own.
std::mutex async_mutex;
std::exception_ptr first_async_error;

} // namespace

void lacks(const char *what) { throw Failure{T_UNSUPPORTED, what}; }

t_error error_of(const std::exception_ptr &exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure &failure) {
    return t_backend_error(failure.error, 0, "%s", failure.message.c_str());
  } catch (const sycl::exception &thrown) {
    t_error error = T_ERR_RUNTIME;
    for (auto [code, ours] : error_table)
      if (thrown.code() == code)
        error = ours;
    return t_backend_error(error, thrown.code().value(), "sycl::exception: %s", thrown.what());
  } catch (const std::exception &thrown) {
    return t_backend_error(T_ERR_RUNTIME, 0, "not a sycl::exception: %s", thrown.what());
  } catch (...) {
    return t_backend_error(T_ERR_RUNTIME, 0, "an exception of unknown type");
  }
}

void keep_async_errors(const sycl::exception_list &errors) {
  std::lock_guard lock(async_mutex);
  if (!first_async_error && errors.size() != 0)
    first_async_error = *errors.begin();
}

void throw_async_error() {
  std::lock_guard lock(async_mutex);
  if (first_async_error)
    std::rethrow_exception(std::exchange(first_async_error, nullptr));
}

} // namespace syclit
