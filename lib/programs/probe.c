// syclit-probe BACKEND: writes a record for each of its devices, or says why there is none.
// syclit-probe --features: writes a record of every feature that a device may have.
#include "backends/drivers.h"
#include "harness/api/subject.h"
#include "harness/check/counts.h"
#include "harness/runner/record.h"

#include <string.h>
#include <unistd.h>

static size_t devices_found;
static char problem[1024];

// One broken device or platform must not hide the others, so an error only leaves its text.
static bool works(t_error error) {
  if (error != T_OK && !problem[0])
    snprintf(problem, sizeof problem, "%s", t_error_text());
  return error == T_OK;
}

static void describe(const char *backend, size_t index, const t_device_info *info) {
  static const char *const types[] = {
      [T_CPU] = "cpu", [T_GPU] = "gpu", [T_ACCELERATOR] = "accelerator"};
  const driver_entry *driver = driver_of(info->api);
  record out;
  record_begin(&out, "device");
  record_field(&out, "id=%s:%zu", backend, index);
  record_field(&out, "api=%s", driver ? driver->name : backend + strlen("sycl:"));
  record_field(&out, "type=%s", types[info->type]);
  record_field(&out, "platform=%s", info->platform);
  record_field(&out, "name=%s", info->name);
  record_field(&out, "vendor=%s", info->vendor);
  record_field(&out, "version.platform=%s", info->platform_version);
  record_field(&out, "version.driver=%s", info->driver_version);
  if (info->runtime[0])
    record_field(&out, "version.%s=%s", info->runtime, info->runtime_version);
  for (t_feature feature = 0; feature < T_FEATURE_COUNT; ++feature)
    if (info->features[feature])
      record_field(&out, "feature=%s", feature_name(feature));
  if (counts_obstacle(info->api))
    record_field(&out, "unseen=%s", counts_obstacle(info->api));
  record_end(&out, STDOUT_FILENO);
}

static void probe_backend(const char *name) {
  const t_backend *backend = NULL;
  t_handles devices = {0};
  if (!works(subject_backend(name, &backend)) || !works(backend->device_list(&devices)))
    return;
  for (size_t i = 0; i < devices.count; ++i) {
    t_device_info info = {0};
    if (works(backend->device_info(devices.items[i], &info)))
      describe(name, i, &info);
  }
  devices_found += devices.count;
}

static void probe_sycl(void) {
  const char *const *platforms = NULL;
  if (!works(subject_sycl_platforms(&platforms)))
    return;
  for (size_t i = 0; platforms[i]; ++i) {
    char name[64];
    snprintf(name, sizeof name, "sycl:%s", platforms[i]);
    probe_backend(name);
  }
}

static void list_features(void) {
  record out;
  record_begin(&out, "features");
  for (t_feature feature = 0; feature < T_FEATURE_COUNT; ++feature)
    record_field(&out, "feature=%s", feature_name(feature));
  record_end(&out, STDOUT_FILENO);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: syclit-probe BACKEND|sycl|--features\n", stderr);
    return 2;
  }
  if (strcmp(argv[1], "--features") == 0) {
    list_features();
    return 0;
  }
  hooks_opencl_add_layer();
  if (strcmp(argv[1], "sycl") == 0)
    probe_sycl();
  else
    probe_backend(argv[1]);
  record_libraries(STDOUT_FILENO);
  if (!problem[0] && devices_found)
    return 0;
  record out;
  record_begin(&out, "absent");
  record_field(&out, "backend=%s", argv[1]);
  record_field(&out, "reason=%s", problem[0] ? problem : "it lists no device");
  record_end(&out, STDOUT_FILENO);
  return 0;
}
