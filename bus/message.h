// How a message between stages becomes msgpack and back. A message is a struct that lists its members once:
//
//   struct Answer {
//     int64_t number = 0;
//     Any result;
//     static auto members(auto& self) { return std::tie(self.number, self.result); }
//   };
//
// `pack` writes it as an array in that order, and `read` reads it in place: its views last as long as the Document's.
// A part that is missing or has the wrong type reads as zero or empty, so add members at the end. A struct may also
// have
//
//   keys             a key for each member, which makes it an object. An empty optional is left out
//   is_flat          in a List, its members are laid end to end with those of its neighbours
//   members_to_pack  which gives the number of members to write, where the last ones can be left out
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "common/crypto.h"
#include "common/packer.h"
#include "common/value.h"

namespace plenum::bus {

// Each also takes numbers, enums, text, Fixed, Value, View, optionals, pairs, arrays and vectors, and a class with its
// own `pack` and `read`.
template <typename T>
void pack(Packer& out, const T& value);
template <typename T>
T read(View packed);

template <typename T>
std::string packed(const T& value) {
  Packer out;
  pack(out, value);
  return out.str();
}

template <typename Message>
constexpr size_t member_count = std::tuple_size_v<decltype(Message::members(std::declval<Message&>()))>;

// A string_view that is packed as bin, not as text.
struct Bytes : std::string_view {
  Bytes() = default;
  Bytes(const std::convertible_to<std::string_view> auto& content) : std::string_view(content) {}
  void pack(Packer& out) const { out.bytes(*this); }
  static Bytes read(View packed) { return packed.text(); }
};

// For writing what is msgpack already: one value, or the keys and values of an object.
struct PackedValue {
  std::string_view bytes;
  void pack(Packer& out) const { out.packed(bytes); }
};
struct PackedObject {
  size_t size;
  std::string_view bytes;
  void pack(Packer& out) const { out.object(size).packed(bytes); }
};

// A member of any shape. Its reader gets a View, and its writer may give anything that `pack` takes.
class Any : public View {
 public:
  Any(View view = {}) : View(view) {}
  // `source` must last until this has been packed.
  template <typename T>
  static Any of(const T& source) {
    Any any;
    any.source_ = &source;
    any.pack_source_ = [](Packer& out, const void* erased) { bus::pack(out, *static_cast<const T*>(erased)); };
    return any;
  }

  void pack(Packer& out) const { source_ != nullptr ? pack_source_(out, source_) : void(out.value(View(*this))); }
  static Any read(View packed) { return packed; }

 private:
  const void* source_ = nullptr;
  void (*pack_source_)(Packer&, const void*) = nullptr;
};

namespace detail {

template <typename T>
concept Message = requires(T message) {
  T::members(message);
};
template <typename T>
concept Keyed = requires {
  T::keys;
};
template <typename T>
concept Flat = T::is_flat;
template <typename T, template <typename...> class Template>
constexpr bool is_a = false;
template <template <typename...> class Template, typename... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;
template <typename T>
constexpr bool is_fixed = false;
template <size_t size, typename Tag>
constexpr bool is_fixed<Fixed<size, Tag>> = true;

// Calls `visit(member, index)` for each member of a message, a pair or a std::array.
template <typename T>
void for_each_member(T& whole, const auto& visit) {
  const auto visit_all = [&](auto&... member) {
    size_t index = 0;
    (visit(member, index++), ...);
  };
  if constexpr (Message<std::remove_const_t<T>>) {
    std::apply(visit_all, T::members(whole));
  } else {
    std::apply(visit_all, whole);
  }
}

template <typename T>
size_t members_to_pack(const T& whole) {
  if constexpr (requires { whole.members_to_pack(); }) {
    return whole.members_to_pack();
  } else if constexpr (Message<T>) {
    return member_count<T>;
  } else {
    return std::tuple_size_v<T>;
  }
}

void pack_members(Packer& out, const auto& whole, size_t count) {
  for_each_member(whole, [&](const auto& member, size_t index) {
    if (index < count) pack(out, member);
  });
}

template <typename T>
T take_members(View::Range<View>& in) {
  T whole{};
  for_each_member(whole, [&]<typename Member>(Member& member, size_t) { member = read<Member>(in.take()); });
  return whole;
}

template <typename T>
void pack_object(Packer& out, const T& message) {
  static_assert(T::keys.size() == member_count<T>, "each member needs a key");
  const auto is_there = []<typename Member>(const Member& member) {
    if constexpr (is_a<Member, std::optional>) return member.has_value();
    return true;
  };
  size_t size = 0;
  for_each_member(message, [&](const auto& member, size_t) { size += is_there(member) ? 1 : 0; });
  out.object(size);
  for_each_member(message, [&](const auto& member, size_t index) {
    if (is_there(member)) pack(out.text(T::keys[index]), member);
  });
}

template <typename T>
T read_object(View packed) {
  T message{};
  for_each_member(
      message, [&]<typename Member>(Member& member, size_t index) { member = read<Member>(packed[T::keys[index]]); });
  return message;
}

}  // namespace detail

template <typename T>
void pack(Packer& out, const T& value) {
  if constexpr (requires { value.pack(out); }) {
    value.pack(out);
  } else if constexpr (std::same_as<T, bool>) {
    out.flag(value);
  } else if constexpr (std::is_enum_v<T> || std::unsigned_integral<T>) {
    out.natural(static_cast<uint64_t>(value));
  } else if constexpr (std::signed_integral<T>) {
    out.integer(value);
  } else if constexpr (std::floating_point<T>) {
    out.real(value);
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    out.text(value);
  } else if constexpr (detail::is_fixed<T>) {
    out.bytes(value.view());
  } else if constexpr (std::same_as<T, View> || std::same_as<T, Value>) {
    out.value(value);
  } else if constexpr (detail::is_a<T, std::optional>) {
    value ? pack(out, *value) : void(out.null());
  } else if constexpr (detail::is_a<T, std::vector>) {
    out.array(value.size());
    for (const auto& item : value) pack(out, item);
  } else if constexpr (detail::Keyed<T>) {
    detail::pack_object(out, value);
  } else {
    const size_t count = detail::members_to_pack(value);
    detail::pack_members(out.array(count), value, count);
  }
}

template <typename T>
T read(View packed) {
  if constexpr (requires { T::read(packed); }) {
    return T::read(packed);
  } else if constexpr (std::same_as<T, bool>) {
    return packed.flag();
  } else if constexpr (std::is_enum_v<T> || std::integral<T>) {
    return static_cast<T>(packed.integer());
  } else if constexpr (std::floating_point<T>) {
    return packed.number();
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return T(packed.text());
  } else if constexpr (detail::is_fixed<T>) {
    return T::from(packed.text());
  } else if constexpr (std::same_as<T, View> || std::same_as<T, Value>) {
    return T(packed);
  } else if constexpr (detail::is_a<T, std::optional>) {
    return packed.is_null() ? T() : T(read<typename T::value_type>(packed));
  } else if constexpr (detail::is_a<T, std::vector>) {
    T items;
    for (const View item : packed.items()) items.push_back(read<typename T::value_type>(item));
    return items;
  } else if constexpr (detail::Keyed<T>) {
    return detail::read_object<T>(packed);
  } else {
    auto in = packed.items();
    return detail::take_members<T>(in);
  }
}

}  // namespace plenum::bus
