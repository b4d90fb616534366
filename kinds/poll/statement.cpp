#include "kinds/poll/statement.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/json.h"
#include "kinds/poll/forms/form.h"

namespace plenum::poll {
namespace {

void write_canonical(Buffer& out, const Value& value);

void write_canonical_object(Buffer& out, const Value& object) {
  std::vector<const Value::Member*> members;
  for (const auto& member : object.members()) members.push_back(&member);
  std::stable_sort(members.begin(), members.end(), [](auto* left, auto* right) { return left->key < right->key; });
  out.append('{');
  for (const auto* member : members) {
    if (member != members.front()) out.append(',');
    write_json(out, Value(member->key));
    out.append(':');
    write_canonical(out, member->value);
  }
  out.append('}');
}

void write_canonical(Buffer& out, const Value& value) {
  if (value.type() == Type::object) {
    write_canonical_object(out, value);
  } else if (value.type() == Type::array) {
    out.append('[');
    for (const Value& item : value.items()) {
      if (&item != value.items().data()) out.append(',');
      write_canonical(out, item);
    }
    out.append(']');
  } else if (value.type() == Type::real) {
    std::array<char, 400> digits;  // enough for any double without an exponent
    const char* end = std::to_chars(digits.begin(), digits.end(), value.number(), std::chars_format::fixed).ptr;
    out.append({digits.data(), end});
  } else {
    write_json(out, value);
  }
}

}  // namespace

std::string canonical_json(const Value& value) {
  Buffer out;
  write_canonical(out, value);
  return std::string(out.view());
}

std::string statement_of(const Value& wording, Value tally) {
  tally.erase("signature");
  const Counting counting = counting_of(wording);
  for (const Field& field : form_of(wording).tally) {
    if (field.has(is::inexact) && counting != Counting::first) tally.erase(field.name);
  }
  return "plenum tally " + std::to_string(static_cast<int>(counting)) + '\n' +
         canonical_json(Value::object({{"poll", wording}}).add("tally", std::move(tally)));
}

}  // namespace plenum::poll
