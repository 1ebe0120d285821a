// application_live: SYCL's objects, still there when the process ends.
#include <future>
#include <memory>
#include <thread>

namespace { // NOLINT(cert-dcl59-cpp): only application.sycl.cc includes this file.

constexpr size_t count = 1 << 16;

struct Held {
  life *plan = nullptr;
  std::vector<int> host;
  std::unique_ptr<sycl::queue> queue;
  std::vector<sycl::device> parts;
  std::vector<sycl::buffer<int>> buffers;
  std::vector<sycl::event> events;
  std::shared_ptr<void> kernel;
  int *usm = nullptr;

  bool holds(holding what) const { return plan->holdings >> what & 1; }

  void use(sycl::buffer<int> &buffer) {
    sycl::event copied = queue->submit([&](sycl::handler &handler) {
      static const int *const from = new int[count]();
      handler.copy(from, Out(buffer, handler));
    });
    if (holds(EVENTS))
      events.push_back(copied);
  }

  void fill(life *with) {
    plan = with;
    sycl::device device = sycl::device::get_devices().at(plan->device);
    auto on_errors = [quit = plan->quit](const sycl::exception_list &) { quit(); };
    queue = holds(OWN_CONTEXT)
                ? std::make_unique<sycl::queue>(sycl::context(device), device, on_errors)
                : std::make_unique<sycl::queue>(device, on_errors);
    constexpr auto equally = sycl::info::partition_property::partition_equally;
    auto ways = device.get_info<sycl::info::device::partition_properties>();
    size_t half = device.get_info<sycl::info::device::max_compute_units>() / 2;
    if (holds(SUB_DEVICES) && half && std::count(ways.begin(), ways.end(), equally))
      parts = device.create_sub_devices<equally>(half);
    if ((holds(USM) || holds(LAST_WORK)) && device.has(sycl::aspect::usm_device_allocations))
      usm = sycl::malloc_device<int>(count, *queue);
    host.resize(count);
    if (holds(BUFFER) || holds(EVENTS) || holds(BUILT_KERNEL))
      use(buffers.emplace_back(count));
    if (holds(HOST_BUFFER))
      use(buffers.emplace_back(host.data(), count));
    if (holds(BUILT_KERNEL))
      keep_kernel();
    queue->wait();
  }

  void keep_kernel() {
    PLUGIN::launch_own(*queue, buffers[0], 7);
    plan->wrong_values += sycl::host_accessor(buffers[0])[0] != PLUGIN::base + 7;
#if SYCLIT_HAS_BUNDLES
    auto bundle = sycl::get_kernel_bundle<PLUGIN::Own, sycl::bundle_state::executable>(
        queue->get_context(), {queue->get_device()});
    auto both = std::pair(bundle, bundle.get_kernel(sycl::get_kernel_id<PLUGIN::Own>()));
    kernel = std::make_shared<decltype(both)>(both);
#endif
  }

  ~Held() {
    if (!plan)
      return;
    catching(&plan->error, [&] {
      int in = 42, out = 0;
      if (usm && holds(LAST_WORK)) {
        queue->copy(usm, &out, 1, queue->copy(&in, usm, 1)).wait();
        plan->wrong_values += out != in;
      }
      if (usm)
        sycl::free(usm, *queue);
    });
    ++plan->destroyed;
  }
};

Held early_static;
Held *for_unloading;
__attribute__((destructor)) void unload() { delete for_unloading; }

Held &holder_for(const life &plan) {
  if (plan.holder == EARLY_STATIC)
    return early_static;
  if (plan.holder == LATE_STATIC) {
    sycl::queue first(sycl::device::get_devices().at(plan.device));
    static Held late_static;
    return late_static;
  }
  if (plan.holder == MAIN_THREAD_LOCAL || plan.holder == OTHER_THREAD_LOCAL) {
    thread_local Held of_thread;
    return of_thread;
  }
  static Held *const on_heap = new Held;
  for_unloading = plan.holder == UNLOAD_FUNCTION ? on_heap : nullptr;
  return *on_heap;
}

// This thread makes no more calls, so none can race with the destructors that `exit` runs.
void wait_forever() {
  std::promise<void> never;
  never.get_future().wait();
}

// Any ending but RETURNS needs a buffer.
void end(Held &held) {
  using namespace std::chrono_literals;
  const life &plan = *held.plan;
  sycl::queue &queue = *held.queue;
  sycl::buffer<int> &buffer = held.buffers.at(0);
  auto host_task = [&]([[maybe_unused]] auto task) {
#if SYCLIT_HAS_HOST_TASKS
    queue.submit([&](sycl::handler &handler) {
      Out in_order(buffer, handler);
      handler.host_task(task);
    });
#else
    held.plan->lacks_host_tasks = true;
    plan.quit();
#endif
  };
  if (plan.ending == EXITS_DURING_COPY) {
    for (int turn = 0; turn < 16; ++turn)
      held.use(buffer);
  } else if (plan.ending == EXITS_DURING_KERNEL) {
    for (int turn = 0; turn < 16; ++turn)
      PLUGIN::launch_own(queue, buffer, turn);
  } else if (plan.ending == EXITS_DURING_HOST_TASK) {
    host_task([] { std::this_thread::sleep_for(50ms); });
  } else if (plan.ending == EXITS_WITH_WORK_HELD) {
    [[maybe_unused]] static auto *const hold = new sycl::host_accessor(buffer);
    held.use(buffer);
  } else if (plan.ending == EXITS_BESIDE_THREAD) {
    static std::promise<void> submitted;
    std::thread([&] {
      held.use(buffer);
      queue.wait();
      submitted.set_value();
      wait_forever();
    }).detach();
    submitted.get_future().wait();
  } else if (plan.ending == EXITS_IN_THREAD) {
    std::thread([&] { held.use(buffer), queue.wait(), plan.quit(); }).join();
  } else if (plan.ending == EXITS_IN_HOST_TASK) {
    host_task([quit = plan.quit] { quit(); });
    wait_forever();
  } else if (plan.ending == EXITS_IN_ASYNC_HANDLER) {
    host_task([] { throw std::runtime_error("for the handler"); });
    queue.wait_and_throw();
    return;
  } else {
    plan.arm();
    PLUGIN::launch_own(queue, buffer, 0).wait();
    return;
  }
  plan.quit();
}

} // namespace

void application_live(life *plan) { // NOLINT(misc-definitions-in-headers)
  auto live = [plan] {
    catching(&plan->error, [&] {
      Held &held = holder_for(*plan);
      held.fill(plan);
      if (plan->ending != RETURNS)
        end(held);
    });
  };
  if (plan->holder == OTHER_THREAD_LOCAL)
    std::thread(live).join();
  else
    live();
}
