// Runs a check on the devices that the machine has, and again with those of stand_in.h beside them.
#ifndef SYCLIT_SYCL_QUERIES_EACH_DEVICE_H
#define SYCLIT_SYCL_QUERIES_EACH_DEVICE_H

#include "replies.h"
#include "stand_in.h"

#include <syclit/driver_calls.h>
#include <syclit/notes.h>
#include <syclit/process.h>

static inline void skip_for_lack(void) { t_skip("the stand-in driver lacks a call that was made"); }

// Intel's packages of DPC++ come with an allowlist that hides other makers' devices.
#define ALLOW_STAND_INS "SYCL_DEVICE_ALLOWLIST=PlatformName:{{Stand-in.*}}"

// In a bare process.
static inline void add_stand_ins(void) {
  t_note_emulated("more OpenCL platforms, by a stand-in driver");
  hooks_add_opencl_platforms(stand_in_platforms(skip_for_lack), STAND_IN_PLATFORMS);
}

// The word that follows "Stand-in" in the name of each.
static inline const char *stand_ins_among(const char *devices) {
  const char *names = "";
  FOR_EACH_WORD (device, throws(devices) ? "" : devices)
    if (starts(REPLY("%s name", device), "Stand-in"))
      names = joined(names, word_at(REPLY("%s name", device), 1));
  return names;
}

typedef struct device_check {
  void (*whole)(void);
  void (*each)(object device);
} device_check;

static inline void check_with_part(const char *name, object device, void (*check)(object device)) {
  IN_ROW ("%s", name)
    check(device);
  const char *parts = parts_of(device);
  if (parts[0])
    IN_ROW ("a part of %s", name)
      check(word_at(parts, 1));
}

static inline void check_stand_ins(void *data) {
  const device_check *check = data;
  add_stand_ins();
  t_process_open_device();
  if (!stand_ins_among(REPLY("sycl get_devices all"))[0]) {
    t_row_left_out("the runtime lists none of the stand-in driver's devices");
    return;
  }
  if (check->whole)
    check->whole();
  FOR_EACH_WORD (device, check->each ? REPLY("sycl get_devices all") : "") {
    const char *name = REPLY("%s name", device), *start = "Stand-in ";
    if (starts(name, start))
      check_with_part(text_of("the %s", name + strlen(start)), device, check->each);
  }
}

static inline void with_stand_ins(device_check check) {
  if (t_device()->api != T_OPENCL)
    return;
  ROW_OR(return, "stand-ins");
  const char *allowed = text_of(ALLOW_STAND_INS "|DeviceVendorId:0x%" PRIx64,
                                NUMBER("%s vendor_id", REPLY("sycl tested_device")));
  IN_PROCESS(check_stand_ins, &check, sizeof check, ENVIRONMENT("ONEAPI_DEVICE_SELECTOR", allowed),
             .bare = true);
}

// The device under test, each stand-in, and a sub-device of each that has any.
static inline void for_each_device(void (*check)(object device)) {
  check_with_part("the device", REPLY("sycl tested_root"), check);
  with_stand_ins((device_check){.each = check});
}

// For a check of what all the devices are.
static inline void for_each_machine(void (*check)(void)) {
  IN_ROW ("this machine")
    check();
  with_stand_ins((device_check){.whole = check});
}

#endif
