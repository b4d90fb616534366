#include "kinds/read.h"

#include <utf8proc.h>

#include "common/unicode.h"
#include "kinds/access.h"

namespace plenum {

Value Query::shown(std::string_view node_part) const { return shown_node(item, node_part, reader); }

std::string file_name_for(std::string_view title, std::string_view ending) {
  constexpr size_t most_title_bytes = 80;
  std::string name;
  const auto end_word = [&] { name += name.empty() || name.back() == '-' ? "" : "-"; };
  while (!title.empty() && name.size() < most_title_bytes) {
    const char32_t code = take_character(title);
    const auto category = utf8proc_category(static_cast<int32_t>(code));
    const bool is_letter_mark_or_number = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    is_letter_mark_or_number ? append_character(name, code) : end_word();
  }
  end_word();
  return name.append(ending);
}

Shape file(std::string_view content_type) { return shape::spelled(content_type, nullptr); }

Field seq_field() { return {"seq", shape::count(), is::required}; }

Shape with_id(const Shape& node) { return shape::object(Fields{{"id", shape::string(), is::required}} + node.fields); }

void serve_fields(const ExchangePointer& exchange) {
  exchange->read(Value::object({{"node", exchange->id()}}), [exchange](View snapshot) {
    Value fields = Value::object({{"id", exchange->id()}});
    fields.patch(Value(snapshot["fields"]));
    exchange->reply(fields);
  });
}

void reply_with_read(const ExchangePointer& exchange, const Value& request) {
  exchange->read(request, [exchange](View answer) { exchange->reply(Value(answer)); });
}

}  // namespace plenum
