#include "harness/runner/needs.h"

#include "backends/drivers.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"

#include <stdio.h>
#include <string.h>

struct needs {
  const char *other_path;        // The path that it is for, if that is not the device's.
  const driver_entry *other_api; // Likewise.
  bool features[T_FEATURE_COUNT];
};

static void add(struct needs *needs, const char *name) {
#define NAME(enumerator, lit_name) #enumerator,
  static const char *const features[] = {T_FEATURES(NAME)};
#undef NAME
  for (size_t feature = 0; feature < T_COUNT(features); ++feature)
    if (strcmp(name, features[feature]) == 0) {
      needs->features[feature] = true;
      return;
    }
  for (t_api api = 0; api < T_OTHER_API; ++api)
    if (strcmp(name, driver_of(api)->api_name) == 0) {
      if (api != subject.info.api)
        needs->other_api = driver_of(api);
      return;
    }
  bool sycl = strcmp(name, "T_SYCL") == 0;
  if (!sycl && strcmp(name, "T_DIRECT") != 0)
    t_cannot_test("NEEDS takes T_SYCL, T_DIRECT, a t_api or a t_feature, and not %s", name);
  if (sycl != subject.is_sycl)
    needs->other_path = sycl ? "a SYCL runtime" : "a driver with no SYCL runtime";
}

void needs_require(const t_case *definition) {
  struct needs needs = {0};
  for (const char *rest = definition->needs; rest && *(rest += strspn(rest, ", "));) {
    char name[64];
    size_t length = strcspn(rest, ", ");
    snprintf(name, sizeof name, "%.*s", (int)length, rest);
    add(&needs, name);
    rest += length;
  }
  if (needs.other_path || needs.other_api)
    t_inapplicable("it is for %s", needs.other_api ? needs.other_api->title : needs.other_path);
  for (t_feature feature = 0; feature < T_FEATURE_COUNT; ++feature)
    if (needs.features[feature])
      t_require(feature);
}
