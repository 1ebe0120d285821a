// FLAGS:
#define PLUGIN first_plugin
#define PLUGIN_NUMBER 1
#include "application.h"
#include "plugin.hpp"
#include "shutdown.hpp"

#include <locale>
#include <sstream>

DEFINE_CALL(size_t, tested_device_index, void) {
  std::vector<sycl::device> all = sycl::device::get_devices();
  size_t index = std::find(all.begin(), all.end(), t_sycl_device()) - all.begin();
  if (index == all.size())
    t_throw(T_UNSUPPORTED, "an application that starts on a sub-device");
  return index;
}

void application_start(size_t index, first_call call, int argument, sighting *seen) {
  catching(&seen->error, [&] {
    if (call == GET_PLATFORMS)
      seen->platforms = sycl::platform::get_platforms().size();
    else if (call == SELECT)
      (void)sycl::device(sycl::default_selector_v);
    else if (call == DEFAULT_EVENT)
      sycl::event().wait();
    std::vector<sycl::device> all = sycl::device::get_devices();
    seen->devices = all.size();
    if (call != GET_PLATFORMS)
      seen->platforms = sycl::platform::get_platforms().size();
    sycl::queue queue(all.at(index));
    seen->platform = std::hash<sycl::platform>()(all[index].get_platform());
    seen->device = std::hash<sycl::device>()(all[index]);
    seen->context = std::hash<sycl::context>()(queue.get_context());
    sycl::buffer<int> out(1);
    PLUGIN::launch_own(queue, out, argument);
    seen->result = sycl::host_accessor(out)[0];
  });
}

static sighting start_early() noexcept {
  sighting seen{};
  if (const char *index = std::getenv(APPLICATION_EARLY_DEVICE))
    application_start(std::strtoul(index, nullptr, 10), GET_DEVICES, 7, &seen);
  return seen;
}
static const sighting early = start_early();

int application_early_result(mishap *error) {
  *error = early.error;
  return early.result;
}

void application_set_locale() {
  struct Punctuation : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\1"; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Punctuation));
}

static std::string backend_of([[maybe_unused]] const sycl::device &device) {
  std::ostringstream name;
#ifdef __LIBSYCL_MAJOR_VERSION
  name << device.get_backend();
#endif
  const std::string prefix = "ext_oneapi_";
  return name.str().substr(name.str().find(prefix) == 0 ? prefix.size() : 0);
}

void application_list(listing *to) {
  namespace about = sycl::info::device;
  catching(&to->error, [&] {
    std::vector<sycl::device> all = sycl::device::get_devices();
    for (; to->count < all.size() && to->count < std::size(to->devices); ++to->count) {
      const sycl::device &device = all[to->count];
      auto &entry = to->devices[to->count];
      std::snprintf(entry.backend, sizeof entry.backend, "%s", backend_of(device).c_str());
      std::snprintf(entry.name, sizeof entry.name, "%s", device.get_info<about::name>().c_str());
      entry.vendor_id = device.get_info<about::vendor_id>();
    }
    size_t by_platform = 0;
    for (const sycl::platform &platform : sycl::platform::get_platforms())
      by_platform += platform.get_devices().size();
    to->platforms_agree = by_platform == all.size();
    to->is_steady = sycl::device::get_devices() == all;
    try {
      std::string name = sycl::device().get_info<about::name>();
      for (const sycl::device &device : all)
        to->default_is_listed |= device.get_info<about::name>() == name;
    } catch (const sycl::exception &) {
      to->default_is_listed = all.empty();
    }
  });
}
