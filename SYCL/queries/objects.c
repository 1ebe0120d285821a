// The descriptors, members and constructors of platforms, contexts, queues and events.
// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
#include "aspects.h"
#include "common_checks.h"

static void check_platforms(void) {
  FOR_EACH_WORD (platform, REPLY("sycl get_platforms")) {
    ROW("%s", REPLY("%s name", platform));
    const char *devices = REPLY("%s get_devices all", platform);
    FOR_EACH_WORD (descriptor, "name vendor version")
      EXPECT_REPLY(REPLY("%s %s", platform, descriptor), "%s %s", platform, descriptor);
    IN_ROW ("has")
      FOR_EACH_WORD (aspect, ASPECT_WORDS) {
        bool all = devices[0];
        FOR_EACH_WORD (device, devices)
          all &= has(device, aspect);
        EXPECT_THAT(has(platform, aspect) == all, "%s: expected %d", aspect, all);
      }
    IN_ROW ("extensions") {
      const char *names = REPLY("%s extensions", platform);
      EXPECT(devices[0] || !names[0]);
      FOR_EACH_WORD (device, devices)
        EXPECT(holds_all(REPLY("%s extensions", device), names));
    }
    check_extension_names(platform);
  }
}

CASE(platforms, RULE(sycl_platform_queries), "A platform has what all of its devices have") {
  for_each_machine(check_platforms);
}

static void check_context(object context, const char *devices) {
  object platform = REPLY("%s get_platform", word_at(devices, 0));
  EXPECT_WORDS(REPLY("%s get_devices", context), devices);
  EXPECT_WORDS(REPLY("%s devices", context), devices);
  EXPECT_REPLY(platform, "%s get_platform", context);
  EXPECT_REPLY(platform, "%s platform", context);
  EXPECT_REPLY(REPLY("%s get_backend", platform), "%s get_backend", context);
  check_atomics(context);
  FOR_EACH_WORD (descriptor, ATOMIC_DESCRIPTORS)
    IN_ROW ("%s of each device", descriptor)
      FOR_EACH_WORD (device, devices)
        EXPECT(holds_all(REPLY("%s %s", device, descriptor), REPLY("%s %s", context, descriptor)));
}

static void check_contexts(object device) {
  FOR_EACH_WORD (form, "device device,handler list list,handler")
    IN_ROW ("context(%s)", form)
      check_context(REPLY("sycl context(%s) %s", form, device), device);
  const char *roots = REPLY("%s get_devices all", REPLY("%s get_platform", device));
  const char *parts = parts_of(device), *backwards = "";
  FOR_EACH_WORD (root, roots)
    backwards = joined(root, backwards);
  const char *const lists[][2] = {{"the platform's devices", among(roots, device) ? roots : ""},
                                  {"those backwards", among(roots, device) ? backwards : ""},
                                  {"its parts", parts},
                                  {"it and its parts", parts[0] ? joined(device, parts) : ""}};
  for (size_t i = 0; i < T_COUNT(lists); ++i)
    if (count_words(lists[i][1]) > 1)
      IN_ROW ("a context of %s", lists[i][0])
        check_context(REPLY("sycl context(list) %s", lists[i][1]), lists[i][1]);
}

CASE(contexts, RULE(sycl_context_queries),
     "A context has the devices that it was given, and only the atomics that all of them have") {
  for_each_device(check_contexts);
}

static void check_queue(object queue, object device, object context, const char *properties) {
  EXPECT_REPLY(device, "%s get_device", queue);
  EXPECT_REPLY(device, "%s device", queue);
  EXPECT_REPLY(context, "%s get_context", queue);
  EXPECT_REPLY(context, "%s context", queue);
  EXPECT_REPLY(REPLY("%s get_backend", device), "%s get_backend", queue);
  EXPECT_REPLY(among(properties, "in_order") ? "1" : "0", "%s is_in_order", queue);
  FOR_EACH_WORD (property, "in_order enable_profiling") {
    EXPECT_REPLY(among(properties, property) ? "1" : "0", "%s has_%s", queue, property);
    EXPECT_REPLY(among(properties, property) ? "1" : "throws invalid", "%s get_%s", queue,
                 property);
  }
}

static void check_queues(object device) {
  static const char *const properties[] = {"", "in_order", "enable_profiling",
                                           "in_order enable_profiling"};
  const char *roots = REPLY("%s get_devices all", REPLY("%s get_platform", device));
  if (!among(roots, device))
    return;
  object own = REPLY("sycl context(device) %s", device);
  object usual = REPLY("%s get_context", REPLY("sycl queue(device) %s -", word_at(roots, 0)));
  IN_ROW ("the default context")
    EXPECT_WORDS(REPLY("%s get_devices", usual), roots);
  FOR_EACH_WORD (form, "selector selector,handler device device,handler context,selector "
                       "context,selector,handler context,device context,device,handler") {
    ROW("queue(%s)", form);
    for (size_t i = 0; i < T_COUNT(properties); ++i) {
      const char *request = text_of("sycl queue(%s) %s %s %s", form, device, own, properties[i]);
      if (among(properties[i], "enable_profiling") && !has(device, "queue_profiling"))
        EXPECT_REPLY("throws feature_not_supported", "%s", request);
      else
        check_queue(REPLY("%s", request), device, starts(form, "context") ? own : usual,
                    properties[i]);
    }
    FOR_EACH_WORD (other, starts(form, "context") ? REPLY("sycl get_devices all") : "")
      if (!same(other, device))
        EXPECT_REPLY("throws invalid", "sycl queue(%s) %s %s", form, other, own);
  }
}

CASE(queues, RULE(sycl_queue_queries),
     "Each constructor gives a queue with the device, context and properties that it names") {
  for_each_device(check_queues);
}

static void check_defaults(void) {
  object device = REPLY("sycl device(selector) default"), platform = REPLY("%s platform", device);
  EXPECT_REPLY(device, "sycl device()");
  EXPECT_REPLY(platform, "sycl platform()");
  EXPECT(among(REPLY("%s get_devices", REPLY("sycl context()")), device));
  EXPECT(among(REPLY("%s get_devices", REPLY("sycl context(handler)")), device));
  object usual = REPLY("%s get_context", REPLY("sycl queue(device) %s -", device));
  check_queue(REPLY("sycl queue() default -"), device, usual, "");
  check_queue(REPLY("sycl queue(handler) default - in_order"), device, usual, "in_order");
  object event = REPLY("sycl event()");
  EXPECT_REPLY("complete", "%s command_execution_status", event);
  EXPECT_REPLY(REPLY("%s get_backend", device), "%s get_backend", event);
}

CASE(defaults, RULE(sycl_default_constructors),
     "A default platform, device, context, queue or event is on default_selector_v's device") {
  for_each_machine(check_defaults);
}

CASE(events, RULE(sycl_event_queries),
     "The event of each kind of command has its queue's backend") {
  t_queue queue = t_queue_new();
  t_mem data = t_alloc(t_device_kind(), 64), buffer = t_alloc(T_BUFFER, 64);
  const char *backend = REPLY("%s get_backend", REPLY("sycl tested_device"));
  const struct {
    const char *name;
    t_event event;
  } commands[] = {{"a fill", t_memset(queue, data, 1, NOW)},
                  {"a buffer's fill", t_memset(queue, buffer, 1, NOW)},
                  {"a host task", t_host_task(queue, free, NULL, NOW)}};
  t_finish(queue);
  for (size_t i = 0; i < T_COUNT(commands); ++i) {
    ROW("%s", commands[i].name);
    object event = REPLY("sycl t_event %zu", ADDRESS(commands[i].event));
    EXPECT_REPLY(backend, "%s get_backend", event);
    EXPECT_REPLY("complete", "%s command_execution_status", event);
  }
}
