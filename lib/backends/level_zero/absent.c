// The whole driver, in a build that did not find Level Zero's headers.
#include <syclit/backend.h>

static t_error device_list(t_handles *devices) {
  (void)devices;
  return t_backend_error(T_ERR_PLATFORM, 0,
                         "syclit was built without level_zero/ze_api.h; install Level Zero's "
                         "headers (libze-dev), and run cmake again");
}

const t_backend level_zero_driver = {.device_list = device_list};
