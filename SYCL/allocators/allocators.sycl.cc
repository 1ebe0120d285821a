// NEEDS: SYCLIT_HAS_HOST_TASKS
#include "allocators.h"

#include <future>
#include <list>
#include <mutex>
#include <numeric>

using sycl::usm::alloc;

template <alloc kind> void note_allocator(facts *found, sycl::queue &queue) {
  using Aligned = sycl::usm_allocator<int, kind, 256>;
  const sycl::context context = queue.get_context(), elsewhere(queue.get_device());
  Aligned ints(queue), far(elsewhere, queue.get_device());
  typename std::allocator_traits<Aligned>::template rebind_alloc<char> chars(ints);
  auto misalignment = [](auto &allocator, size_t alignment) {
    size_t worst = 0;
    std::vector<decltype(allocator.allocate(1))> blocks;
    for (int i = 0; i < 8; ++i)
      worst |= reinterpret_cast<uintptr_t>(blocks.emplace_back(allocator.allocate(3))) % alignment;
    for (auto *block : blocks)
      allocator.deallocate(block, 3);
    return worst;
  };
  struct alignas(512) Page {
    char bytes[512];
  };
  sycl::usm_allocator<Page, kind, 16> pages(queue);
  FACT(0, misalignment(ints, 256));
  FACT(0, misalignment(chars, 256));
  FACT(0, misalignment(pages, 512));
  HOLDS(ints == Aligned(context, queue.get_device()) && ints == chars);
  HOLDS(ints != far);
  HOLDS(ints != sycl::usm_allocator<int, kind, 64>(queue));

  std::vector<int, Aligned> values(ints), others(3, 1, far);
  values.resize(1000);
  HOLDS(sycl::get_pointer_type(&values[999], context) == kind);
  queue.memset(values.data(), 1, 1000 * sizeof(int)).wait_and_throw();
  FACT(0x01010101, values[999]);
  HOLDS((values.swap(others), sycl::get_pointer_type(values.data(), elsewhere) == kind));
  HOLDS((values = others, values.get_allocator() == ints));
  HOLDS(sycl::get_pointer_type(values.data(), context) == kind);
  auto refuses = [&](size_t count) {
    try {
      ints.deallocate(ints.allocate(count), count);
    } catch (const std::exception &) {
      return true;
    }
    return false;
  };
  HOLDS(refuses(SIZE_MAX / 8));
  HOLDS(refuses(SIZE_MAX / sizeof(int) + 2)); // Its bytes wrap to 4.
}

DEFINE_CALL(void, note_usm_allocator, facts *found, t_queue queue, t_memory_kind kind) {
  if (kind == T_HOST)
    note_allocator<alloc::host>(found, t_sycl(queue));
  else
    note_allocator<alloc::shared>(found, t_sycl(queue));
}

DEFINE_CALL(void, note_properties, facts *found, t_queue queue) {
  namespace property = sycl::property::buffer;
  std::mutex mutex;
  int values[64] = {};
  const sycl::context context = t_sycl(queue).get_context();
  sycl::buffer<int> plain(values, 64),
      bound(64, {property::use_mutex(mutex), property::context_bound(context)});
  HOLDS(!plain.has_property<property::use_mutex>());
  THROWS(invalid, plain.get_property<property::context_bound>());
  HOLDS(bound.get_property<property::use_mutex>().get_mutex_ptr() == &mutex);
  HOLDS(bound.get_property<property::context_bound>().get_context() == context);
  HOLDS(bound.reinterpret<char>().has_property<property::context_bound>());
  FACT(256, bound.byte_size());
  t_sycl(queue).submit([&](sycl::handler &handler) {
    handler.fill(sycl::accessor(bound, handler, sycl::write_only), 5);
  });
  FACT(5, bound.get_host_access()[63]);
}

// The runtime may keep a copy of this after the buffer is gone, so the ledger is shared.
struct Books {
  std::mutex mutex;
  ledger log;
};
template <class T> struct Counting {
  using value_type = T;
  std::shared_ptr<Books> books = std::make_shared<Books>();
  Counting() = default;
  template <class U> Counting(const Counting<U> &other) : books(other.books) {}
  static constexpr size_t header = 128;

  T *allocate(size_t count) {
    std::lock_guard lock(books->mutex);
    ++books->log.allocations;
    if (books->log.refuses)
      throw std::bad_alloc();
    ++books->log.live;
    auto *block =
        static_cast<char *>(::operator new(header + count * sizeof(T), std::align_val_t(header)));
    new (block) size_t(count * sizeof(T));
    return reinterpret_cast<T *>(block + header);
  }
  void deallocate(T *pointer, size_t count) {
    if (!pointer)
      return;
    std::lock_guard lock(books->mutex);
    char *block = reinterpret_cast<char *>(pointer) - header;
    --books->log.live;
    books->log.mismatches += *reinterpret_cast<size_t *>(block) != count * sizeof(T);
    ::operator delete(block, std::align_val_t(header));
  }
  bool operator==(const Counting &other) const { return books == other.books; }
  bool operator!=(const Counting &other) const { return books != other.books; }
};

DEFINE_CALL(void, use_allocator, t_queue queue, ledger *log, origin from, int *values, int *copied,
            size_t count) {
  using Buffer = sycl::buffer<int, 1, Counting<int>>;
  Counting<int> allocator;
  allocator.books->log = *log;
  {
    const std::list<int> list(values, values + count);
    Buffer buffer = from == OF_RANGE     ? Buffer(count, allocator)
                    : from == OF_POINTER ? Buffer(values, count, allocator)
                    : from == OF_CONST_POINTER
                        ? Buffer(static_cast<const int *>(values), count, allocator)
                        : Buffer(list.begin(), list.end(), allocator);
    if (buffer.get_allocator() != allocator)
      t_throw(T_ERR_RUNTIME, "get_allocator does not give the buffer's allocator");
    {
      sycl::host_accessor all(buffer);
      for (size_t i = 0; i < count; ++i)
        all[i] = (from == OF_RANGE ? values[i] : all[i]) + 1;
    }
    t_sycl(queue).submit([&](sycl::handler &handler) {
      handler.copy(sycl::accessor(buffer, handler, sycl::read_only), copied);
    });
    t_sycl(queue).submit([&](sycl::handler &handler) {
      handler.fill(sycl::accessor(buffer, handler, sycl::write_only), 7);
    });
    t_sycl(queue).wait_and_throw();
  }
  std::lock_guard lock(allocator.books->mutex);
  *log = allocator.books->log;
  if (allocator.books.use_count() > 1) // The runtime is not done with it.
    log->live = 0;
}

DEFINE_CALL(bool, mutex_is_locked_in_use, t_queue queue, int *value) {
  std::mutex mutex;
  bool was_locked = false;
  auto is_locked = [&] { return !std::unique_lock(mutex, std::try_to_lock).owns_lock(); };
  sycl::buffer<int> buffer(value, 1, {sycl::property::buffer::use_mutex(mutex)});
  t_sycl(queue).submit([&](sycl::handler &handler) {
    sycl::accessor all(buffer, handler, sycl::read_write_host_task);
    handler.host_task([&, all] {
      ++all[0];
      was_locked = std::async(std::launch::async, is_locked).get();
    });
  });
  t_sycl(queue).wait_and_throw();
  return was_locked;
}
