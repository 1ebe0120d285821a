// Each way to partition a device, and work in contexts of several devices.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "../queries/each_device.h"

// `units` lists each part's compute units, or is NULL where the way leaves them open.
static void check_parts(object whole, const char *way, const char *how, const char *units) {
  const char *parts = TRY_REPLY("%s %s %s", whole, way, how), *seen = "", *distinct = "";
  if (!EXPECT_THAT(!throws(parts), "expected sub-devices, actual \"%s\"", parts))
    return;
  const char *domains = !same(way, "partition_by_affinity_domain") ? "not_applicable"
                        : same(how, "next_partitionable")
                            ? "numa L4_cache L3_cache L2_cache L1_cache"
                            : how;
  FOR_EACH_WORD (part, parts) {
    EXPECT_REPLY(whole, "%s parent_device", part);
    EXPECT_REPLY(way, "%s partition_type_property", part);
    EXPECT_THAT(among(domains, TRY_REPLY("%s partition_type_affinity_domain", part)),
                "expected a domain among {%s}, actual %s", domains,
                TRY_REPLY("%s partition_type_affinity_domain", part));
    FOR_EACH_WORD (descriptor, "get_platform get_backend device_type vendor_id")
      EXPECT_REPLY(REPLY("%s %s", whole, descriptor), "%s %s", part, descriptor);
    EXPECT(!among(distinct, part) && !among(REPLY("sycl get_devices all"), part));
    distinct = joined(distinct, part);
    seen = joined(seen, REPLY("%s max_compute_units", part));
  }
  if (units)
    EXPECT_WORDS(seen, units);
  else
    EXPECT_GE(count_words(parts), 2);
}

static const char *repeated(size_t times, uint64_t value) {
  const char *list = "";
  while (times-- > 0)
    list = joined(list, text_of("%" PRIu64, value));
  return list;
}

static void check_ways(object device) {
  const char *ways = REPLY("%s partition_properties", device);
  const char *domains = REPLY("%s partition_affinity_domains", device);
  uint64_t units = NUMBER("%s max_compute_units", device);
  uint64_t most = NUMBER("%s partition_max_sub_devices", device);
  const char *lacking = "throws feature_not_supported";
  if (among(REPLY("sycl get_devices all"), device))
    IN_ROW ("a root") {
      EXPECT_REPLY("throws invalid", "%s parent_device", device);
      EXPECT_REPLY("no_partition", "%s partition_type_property", device);
      EXPECT_REPLY("not_applicable", "%s partition_type_affinity_domain", device);
    }
  IN_ROW ("the ways that it lists")
    EXPECT_THAT(!among(ways, "no_partition") && (!ways[0] || most >= 2),
                "{%s} are listed, and there may be %" PRIu64 " parts", ways, most);
  bool equally = among(ways, "partition_equally"), by_counts = among(ways, "partition_by_counts");
  IN_ROW ("equally, more than it has")
    EXPECT_REPLY(equally ? "throws invalid" : lacking, "%s partition_equally %" PRIu64, device,
                 units + 1);
  for (uint64_t share = 2; equally && share <= 3 && share <= units && share <= most; ++share)
    IN_ROW ("equally, in about %" PRIu64, share)
      check_parts(device, "partition_equally", repeated(1, units / share),
                  repeated(units / (units / share), units / share));
  IN_ROW ("by counts, more than it has")
    EXPECT_REPLY(by_counts ? "throws invalid" : lacking, "%s partition_by_counts %" PRIu64 " 1",
                 device, units);
  if (by_counts && units >= 2) {
    const char *uneven = text_of("1 %" PRIu64, units - 1);
    IN_ROW ("by counts, too many parts")
      EXPECT_REPLY("throws invalid", "%s partition_by_counts %s", device, repeated(most + 1, 1));
    IN_ROW ("by counts")
      check_parts(device, "partition_by_counts", uneven, uneven);
    IN_ROW ("by counts, with a zero")
      check_parts(device, "partition_by_counts", "1 0 1", "1 1");
  }
  FOR_EACH_WORD (domain, "numa L4_cache L3_cache L2_cache L1_cache next_partitionable") {
    ROW("by %s", domain);
    if (among(domains, domain))
      check_parts(device, "partition_by_affinity_domain", domain, NULL);
    else if (!same(domain, "next_partitionable") || !domains[0])
      EXPECT_REPLY(lacking, "%s partition_by_affinity_domain %s", device, domain);
  }
}

CASE(ways, RULE(sycl_create_sub_devices),
     "Each way that a device lists gives the parts that it says, and any other is not supported") {
  for_each_device(check_ways);
}

// Each device allocates, adds to what the one before it left, and passes it on.
static void check_work(object context, const char *devices) {
  enum { COUNT = 64 };
  t_event last = NULL;
  t_mem before = {0};
  size_t turn = 0;
  FOR_EACH_WORD (device, devices) {
    t_queue queue =
        pointer_in(REPLY("%s keep", REPLY("sycl queue(context,device) %s %s", device, context)));
    FOR_EACH_WORD (word, "device host shared") {
      t_memory_kind kind = same(word, "device") ? T_DEVICE : same(word, "host") ? T_HOST : T_SHARED;
      if (!t_has_kind(kind))
        continue;
      t_row("%s USM of %s", word,
            same(device, REPLY("sycl tested_device")) ? "the whole" : "a part");
      size_t inside = ADDRESS(t_pointer(t_array(kind, int, COUNT))) + sizeof(int);
      EXPECT_REPLY(word, "%s get_pointer_type %zu", context, inside);
      EXPECT_REPLY(kind == T_HOST ? word_at(REPLY("%s get_devices", context), 0) : device,
                   "%s get_pointer_device %zu", context, inside);
    }
    t_row("work");
    t_mem own = t_array(T_DEVICE, int, COUNT), passed = t_array(T_HOST, int, COUNT);
    last = last ? t_copy(queue, own, before, AFTER(last)) : t_memset(queue, own, 0, NOW);
    last = t_launch(queue, "core.add", RANGE(COUNT), ARGS(own, 1 << turn++), AFTER(last));
    last = t_copy(queue, passed, own, AFTER(last));
    before = passed;
  }
  t_wait(last);
  EXPECT_EACH(before, int, (1 << turn) - 1);
}

CASE(work_on_several, RULE(sycl_several_devices),
     "Each device of a context has its own memory, runs kernels, and waits for the others' events",
     NEEDS(T_USM_DEVICE, T_USM_HOST)) {
  object device = REPLY("sycl tested_device");
  const char *parts = parts_of(device);
  if (!parts[0])
    t_skip("the device cannot be partitioned");
  const char *two = joined(word_at(parts, 1), word_at(parts, 0));
  const char *const lists[][2] = {{"a device and its parts", joined(two, device)},
                                  {"two parts", two}};
  for (size_t i = 0; i < (t_thorough() ? 2 : 1); ++i)
    IN_ROW ("%s", lists[i][0])
      check_work(REPLY("sycl context(list) %s", lists[i][1]), lists[i][1]);
}
