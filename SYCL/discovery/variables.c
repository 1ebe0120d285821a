// DPC++'s variables that hide devices: ONEAPI_DEVICE_SELECTOR and SYCL_DEVICE_ALLOWLIST.
// REQUIRES: sycl && dpcpp
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../process/application.h"
#include "../queries/each_device.h"

#define SELECTOR "ONEAPI_DEVICE_SELECTOR"
#define ALLOWLIST "SYCL_DEVICE_ALLOWLIST"

typedef struct survey {
  library_path path;
  bool stand_ins, abroad;
  listing found;
} survey;

static void list_in_process(void *data) {
  survey *plan = data;
  if (plan->stand_ins)
    add_stand_ins();
  void *library = library_at(plan->path.text);
  if (plan->abroad)
    SYMBOL(library, application_set_locale)();
  SYMBOL(library, application_list)(&plan->found);
}

// NULL if the process did not end well.
static const listing *listed_with(const char *setting, bool stand_ins, bool abroad) {
  survey *plan = T_SCRATCH(survey, 1);
  *plan = (survey){.path = path_of("application"), .stand_ins = stand_ins, .abroad = abroad};
  bool ended = IN_PROCESS(list_in_process, plan, sizeof *plan,
                          ENVIRONMENT(SELECTOR, stand_ins ? ALLOW_STAND_INS : ALLOWLIST, setting),
                          .bare = true);
  return ended ? &plan->found : NULL;
}

static const listing *unfiltered(bool stand_ins) {
  const listing *all = listed_with(SELECTOR, stand_ins, false);
  ASSERT(all && EXPECT_NO_MISHAP(all->error));
  return all;
}

static size_t number_in_backend(const listing *all, size_t index) {
  size_t number = 0;
  for (size_t i = 0; i < index; ++i)
    number += same(all->devices[i].backend, all->devices[index].backend);
  return number;
}

// A stand-in's tag is the first letter after "Stand-in ", and then its place in its parent.
static const char *tag_of(const char *name) {
  const char *part = strchr(name, '/');
  return starts(name, "Stand-in ") ? text_of("%c%s", name[9], part ? part : "") : "";
}

static const char *tags_in(const listing *list) {
  const char *tags = "";
  for (size_t i = 0; i < list->count; ++i)
    tags = joined(tags, tag_of(list->devices[i].name));
  return tags;
}

// Puts each stand-in's number in place of its tag in brackets.
static const char *with_numbers(const char *value, const listing *all) {
  for (size_t i = 0; i < all->count; ++i) {
    const char *tag = text_of("<%s>", tag_of(all->devices[i].name));
    for (const char *at; (at = strstr(value, tag));)
      value = text_of("%.*s%zu%s", (int)(at - value), value, number_in_backend(all, i),
                      at + strlen(tag));
  }
  return value;
}

static bool is_sound(const listing *found) {
  if (!found || !EXPECT_NO_MISHAP(found->error))
    return false;
  EXPECT(found->platforms_agree);
  EXPECT(found->default_is_listed);
  EXPECT(found->is_steady);
  return true;
}

// The stand-ins are f, l, d, a and 1: the full GPU, the CPU, the default GPU, the accelerator, and
// the GPU of another platform.
#define PARTS "f/1 f/2 f/11 f/12 d/2"
typedef struct filter {
  const char *value, *left; // Where that is NULL, the value is an error.
  bool thorough;
} filter;

static void check_filters(const char *variable, const filter *filters, size_t count) {
  const listing *all = unfiltered(true);
  for (const filter *each = filters; each < filters + count; ++each) {
    if (each->thorough && !t_thorough())
      continue;
    ROW("%s", each->value);
    const char *value = with_numbers(each->value, all);
    if (strchr(value, '<') || !all->count) {
      t_row_left_out("the runtime does not list such a device");
      continue;
    }
    const listing *found = listed_with(text_of("%s=%s", variable, value), true, false);
    if (found && !each->left)
      EXPECT_THAT(found->error.is_sycl, "expected a sycl::exception, actual %s",
                  found->error.happened ? found->error.what : "a list");
    if (!each->left || !is_sound(found))
      continue;
    EXPECT_WORDS(tags_in(found), in_both(each->left, joined(tags_in(all), PARTS)));
  }
}

CASE(selector, RULE(sycl_device_variables),
     "The selector leaves the devices that it accepts and does not discard, or is an error",
     NEEDS(T_OPENCL)) {
  static const filter filters[] = {
      {"opencl:*", "f l d a 1", true},
      {"*:gpu", "f d 1", true},
      {"OpenCL:CPU,Gpu", "f l d 1", false},
      {"opencl:<l>", "l", true},
      {"opencl:<1>,<l>", "l 1", false},
      {"opencl:<d>;opencl:<l>", "l d", true},
      {"opencl:gpu;*:<f>", "f d 1", true},
      {"opencl:999", "", true},
      {"level_zero:*", "", true},
      {"!*:gpu", "l a", false},
      {"!opencl:*", "", true},
      {"opencl:*;!opencl:<l>", "f d a 1", true},
      {"*:gpu;!opencl:<f>;!opencl:<1>,cpu", "d", false},
      {"opencl:<f>.*", "f/1 f/2", true},
      {"opencl:<d>.1,<l>", "d/2 l", false},
      {"opencl:<f>,<f>.*", "f f/1 f/2", true},
      {"opencl:<f>.*.*", "f/1 f/2 f/11 f/12", true},
      {"opencl:<f>.1.0", "f/11", true},
      {"opencl:<f>.*;!opencl:<f>.0", "f/2", true},
      {"opencl:<l>.*", "", true},
      {"opencl:<f>.7", "", true},
      {"opencl", NULL, true},
      {"opencl:", NULL, true},
      {":gpu", NULL, true},
      {"opencl:gpu:0", NULL, true},
      {"macaroni_opencl:*", NULL, false},
      {"opencl:junk_gpu", NULL, true},
      {"opencl:0.0.0.0", NULL, true},
      {"opencl:99999999999999999999", NULL, true},
  };
  check_filters(SELECTOR, filters, T_COUNT(filters));
}

CASE(allowlist, RULE(sycl_device_variables),
     "The allowlist leaves the devices that match all of one of its entries, or is an error",
     NEEDS(T_OPENCL)) {
  static const filter filters[] = {
      {"BackendName:opencl", "f l d a 1", true},
      {"BackendName:level_zero", "", true},
      {"DeviceType:cpu|DeviceVendorId:0x1abc2", "l d", false},
      {"BackendName:opencl,DeviceType:gpu,DriverVersion:{{1234\\.[125]}}", "d 1", false},
      {"DeviceName:{{.*full GPU}}|PlatformName:{{Stand-in of 1\\.2}}", "f 1", true},
      {"PlatformVersion:{{OpenCL 1\\.2 \\(7\\)}}", "1", true},
      {"DeviceName:{{.*(full|least).*}}", "f l", true},
      {"Colour:blue", NULL, false},
      {"DeviceType:junk", NULL, true},
      {"DeviceVendorId:Intel", NULL, true},
      {"DeviceName:{{open", NULL, true},
  };
  check_filters(ALLOWLIST, filters, T_COUNT(filters));
}

static size_t count_named(const listing *list, const struct listed *wanted) {
  size_t count = 0;
  for (size_t i = 0; i < list->count; ++i)
    count += same(list->devices[i].backend, wanted->backend) &&
             same(list->devices[i].name, wanted->name);
  return count;
}

// https://github.com/intel/llvm/pull/18550
CASE(real_devices, RULE(sycl_device_variables),
     "A real device is found by its number or its vendor, in any locale") {
  const listing *all = unfiltered(false);
  size_t index = 0;
  while (index + 1 < all->count && !same(all->devices[index].name, t_device()->name))
    ++index;
  const struct listed *device = &all->devices[index];
  const char *term = text_of("%s:%zu", device->backend, number_in_backend(all, index));
  const listing *found = NULL;
  IN_ROW ("accepted by its number")
    if (is_sound(found = listed_with(text_of(SELECTOR "=%s", term), false, false)))
      EXPECT(found->count == 1 && count_named(found, device) == 1);
  IN_ROW ("discarded by its number")
    if (is_sound(found = listed_with(text_of(SELECTOR "=!%s", term), false, false)))
      EXPECT(found->count == all->count - 1 &&
             count_named(found, device) == count_named(all, device) - 1);
  for (int abroad = !t_thorough(); abroad < 2; ++abroad)
    IN_ROW ("allowed by its vendor%s", abroad ? ", in a locale that groups digits" : "")
      if (is_sound(found = listed_with(text_of(ALLOWLIST "=DeviceVendorId:0x%x", device->vendor_id),
                                       false, abroad)))
        EXPECT_EQ(count_named(found, device), count_named(all, device));
}
