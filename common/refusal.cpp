#include "common/refusal.h"

namespace plenum {
namespace {

Reasons& reasons() {
  static Reasons listed;
  return listed;
}

struct Gap {
  std::string_view before;
  std::string_view name;
  bool is_quoted;
};

Gap take_gap(std::string_view& text) {
  const size_t start = detail::find_gap(text);
  const size_t end = text.find('}', start);
  const std::string_view inside = text.substr(start + 1, end - start - 1);
  const Gap gap{text.substr(0, start), inside.substr(0, inside.find(':')), inside.ends_with(":q")};
  text.remove_prefix(end + 1);
  return gap;
}

}  // namespace

const Reasons& all_reasons() { return reasons(); }

bool detail::list_reason(std::string_view reason, std::string_view text, std::initializer_list<Type> params) {
  Reasons::mapped_type given;
  for (const Type type : params) given[take_gap(text).name] = type;
  auto& common = reasons().try_emplace(reason, given).first->second;
  std::erase_if(common, [&](const auto& param) { return given[param.first] != param.second; });
  return true;
}

Error detail::fill_in(Code code, std::string_view reason, std::string_view text, std::initializer_list<Value> params) {
  std::string message;
  Value named = Value::object();
  for (const Value& param : params) {
    const Gap gap = take_gap(text);
    message += gap.before;
    if (gap.is_quoted) {
      message += in_quotes(param.text());
    } else {
      message += param.type() == Type::integer ? std::to_string(param.integer()) : param.text();
    }
    named.add(gap.name, gap.is_quoted ? shortened(param.text()) : param);
  }
  return {code, message.append(text),
          std::make_shared<Value>(Value::object({{"reason", reason}, {"params", std::move(named)}}))};
}

Value to_value(const Error& error) {
  Value value = Value::object({{"name", name_of(error.code)}, {"message", error.message}});
  if (error.retry_after_ms > 0) value.add("retryAfterMs", error.retry_after_ms);
  if (error.cause) value.patch(*error.cause);
  return value;
}

}  // namespace plenum
