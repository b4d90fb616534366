// Checks a request against its declared shape. Unless a text needs cleaning, it allocates nothing once it is warm.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kinds/schema/shape.h"

namespace plenum {

class Checker {
 public:
  // Gives `body` with its texts cleaned, its defaults filled in, and its fields in the order of their declaration, so
  // that equal requests give equal bytes. It lasts as long as `body`, or until the next call. Null is an empty object.
  Result<View> check(const Shape& shape, View body);

 private:
  struct Place;

  Refusal take(const Shape& shape, View value, const Place& place);
  Refusal take_number(const Shape& shape, View value, const Place& place);
  Refusal take_text(const Shape& shape, View value, const Place& place);
  Refusal take_list(const Shape& shape, View list, const Place& place);
  Refusal take_object(const Shape& shape, View object, const Place& place);
  Refusal take_either(const Shape& shape, View value, const Place& place);
  void add_text(std::string_view text);
  void add_initial(const Value& value);
  void close(size_t container, size_t size);

  std::vector<Token> tokens_;
  std::deque<std::string> cleaned_;
};

// The same for a query string. Parameters that are empty or not declared are left out.
Result<Value> check_parameters(const Shape& shape, std::span<const std::pair<std::string, std::string>> given);

}  // namespace plenum
