// Checks the fields of a request's body. It keeps the first fault, so a rule reads straight through and ends with
// `finish`, which also refuses unknown fields.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/refusal.h"
#include "common/text.h"

namespace plenum {

class Input {
 public:
  explicit Input(View body);

  // Each getter marks its field as known, and is empty if the field is missing, null or wrong.
  View any(std::string_view field);
  std::optional<std::string> text(std::string_view field, const TextRules& rules);
  std::optional<int64_t> integer(std::string_view field, int64_t least, int64_t most);
  std::optional<bool> flag(std::string_view field);
  std::optional<std::string_view> one_of(std::string_view field, std::initializer_list<std::string_view> allowed);
  // An RFC 3339 time with its offset.
  std::optional<int64_t> time_ms(std::string_view field);
  // Null if it is missing or wrong.
  View list(std::string_view field, size_t least, size_t most);

  // The same checks on a part of a field, such as an item of a list. `label` names it in the message.
  std::optional<std::string> text_in(View value, std::string_view label, const TextRules& rules);
  std::optional<int64_t> integer_in(View value, std::string_view label, int64_t least, int64_t most);

  void require(std::string_view field);
  // Whether the field is an explicit null, which removes a setting.
  bool cleared(std::string_view field) const;
  void refuse(std::string message);
  void refuse(Error error);
  Refusal finish();
  // Those that have been asked for.
  std::span<const std::string_view> known_fields() const { return {known_, known_count_}; }

 private:
  static constexpr size_t most_fields = 32;

  View body_;
  uint64_t seen_ = 0;  // a bit for each member of the body
  union {              // left uninitialised: most requests use two or three
    std::string_view known_[most_fields];
  };
  size_t known_count_ = 0;
  Refusal refusal_;
};

// Sets `field` if `value` is there.
template <typename T>
void set_if(Value& fields, std::string_view field, const std::optional<T>& value) {
  if (value) fields.set(field, *value);
}

}  // namespace plenum
