// The companions' side of replies.h: reads a request, and shows SYCL's answer as text.
#include "words.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <iterator>
#include <sstream>
#include <variant>

// The kinds of object that have names. Each is called by its class in a table of members.
namespace kind {
using sycl = std::monostate; // For functions that are no members. An object that is dropped, too.
using ::sycl::context, ::sycl::device, ::sycl::event, ::sycl::kernel, ::sycl::platform,
    ::sycl::queue;
using input = ::sycl::kernel_bundle<::sycl::bundle_state::input>;
using object = ::sycl::kernel_bundle<::sycl::bundle_state::object>;
using executable = ::sycl::kernel_bundle<::sycl::bundle_state::executable>;
using buffer = ::sycl::buffer<unsigned char>;
using Any = std::variant<sycl, platform, device, context, queue, event, kernel, input, object,
                         executable, buffer>;
constexpr const char *names[] = {"sycl",   "platform", "device", "context",    "queue", "event",
                                 "kernel", "input",    "object", "executable", "buffer"};
} // namespace kind

struct Request {
  std::deque<kind::Any> &known; // "device#2" is known[2], and "sycl" is known[0].
  std::vector<std::string> words;

  // Word 0 is the subject, 1 the member, and the rest are its arguments.
  kind::Any &any(size_t at) {
    const char *mark = std::strchr(words.at(at).c_str(), '#');
    return known.at(mark ? std::stoul(mark + 1) : 0);
  }
  template <class Kind> Kind &object(size_t at) { return std::get<Kind>(any(at)); }
  size_t number(size_t at) { return std::stoull(words.at(at)); }
  template <class Pointer> Pointer pointer(size_t at) {
    return reinterpret_cast<Pointer>(number(at));
  }
  template <class Enum> Enum named(size_t at) {
    for (const auto &[word, value] : words_for(Enum{}))
      if (word == words.at(at))
        return value;
    throw Absent{};
  }
  // Reads each word from `at` on.
  template <class Read> auto each(size_t at, Read read) {
    std::vector<std::decay_t<decltype((this->*read)(at))>> all;
    while (at < words.size())
      all.push_back((this->*read)(at++));
    return all;
  }

  // Objects that are equal have one name.
  std::string name_of(const kind::Any &object) {
    size_t index = std::find(known.begin(), known.end(), object) - known.begin();
    if (index == known.size())
      known.push_back(object);
    return kind::names[object.index()] + ("#" + std::to_string(index));
  }

  template <class Value> std::string show(const Value &value) {
    if constexpr (std::is_enum_v<Value>) {
      for (const auto &[word, each] : words_for(value))
        if (each == value)
          return word;
      return std::to_string(static_cast<long long>(value));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return std::to_string(+value);
    } else if constexpr (std::is_pointer_v<Value>) {
      return std::to_string(reinterpret_cast<uintptr_t>(value));
    } else {
      return name_of(kind::Any(std::in_place_type<Value>, value));
    }
  }
  template <class List> std::string show_each(const List &list, size_t count) {
    std::string text;
    for (size_t i = 0; i < count; ++i)
      text += (i ? " " : "") + show(list[i]);
    return text;
  }
  // A terminator that a runtime has copied from its driver must not hide at the end of a C string.
  std::string show(std::string text) {
    std::replace(text.begin(), text.end(), '\0', '@');
    return text;
  }
  std::string show(const sycl::kernel_id &id) { return id.get_name(); }
  template <class Item> std::string show(const std::vector<Item> &list) {
    return show_each(list, list.size());
  }
  template <size_t size> std::string show(const std::array<unsigned char, size> &bytes) {
    return show_each(bytes, size);
  }
  template <int dims> std::string show(const sycl::range<dims> &range) {
    return show_each(range, dims);
  }
  template <int dims> std::string show(const sycl::id<dims> &id) { return show_each(id, dims); }

  struct Absent {};
};

struct Member {
  const char *kind, *name;
  std::string (*reply)(Request &r);
};

// A row of a table of members. The expression may use the subject, `self`, and the request, `r`.
#define MEMBER(type, name, ...)                                                                    \
  Member {                                                                                         \
#type, name, [](Request &r) {                                                                  \
      [[maybe_unused]] auto &self = r.object<kind::type>(0);                                       \
      return r.show((__VA_ARGS__));                                                                \
    }   \
  }

#define GETTER(type, name) MEMBER(type, #name, self.name()),
#define ARGUMENT(type, at) r.object<kind::type>(at)

template <size_t count> std::string text_for(const Member (&members)[count], Request request) {
  try {
    for (const Member &member : members)
      if (request.words.at(1) == member.name &&
          std::strcmp(kind::names[request.any(0).index()], member.kind) == 0)
        return member.reply(request);
    return "absent";
  } catch (const Request::Absent &) {
    return "absent";
  } catch (const sycl::exception &thrown) {
    bool is_errc = thrown.category() == sycl::sycl_category();
    return "throws " + request.show(static_cast<sycl::errc>(is_errc ? thrown.code().value() : -1)) +
           ": " + thrown.what();
  } catch (const std::exception &thrown) {
    return std::string("throws no sycl::exception: ") + thrown.what();
  }
}

inline void forget_objects(void *known) {
  delete static_cast<std::deque<kind::Any> *>(std::exchange(*static_cast<void **>(known), nullptr));
}

template <size_t count>
const char *reply_from(const Member (&members)[count], void **known, const char *request) {
  if (!*known) {
    *known = new std::deque<kind::Any>(1);
    t_defer(forget_objects, known);
  }
  std::istringstream words(request);
  std::string text = text_for(members, {*static_cast<std::deque<kind::Any> *>(*known),
                                        {std::istream_iterator<std::string>(words), {}}});
  return static_cast<char *>(std::memcpy(t_scratch(text.size() + 1), text.data(), text.size()));
}
