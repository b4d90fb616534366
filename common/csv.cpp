#include "common/csv.h"

#include <algorithm>
#include <array>

#include "common/json.h"

namespace plenum {
namespace {

bool starts_formula(std::string_view text) {
  constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

// Such as an option of a scale. It is no formula, and stays a number.
bool is_negative_number(std::string_view text) {
  return text.size() > 1 && text.front() == '-' && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
}

// Spreadsheets in many languages split at semicolons. To them the quotes around a cell are in the middle of a cell,
// and protect nothing.
bool may_end_cell(char byte) { return byte == ';' || byte == '\t' || byte == '\n' || byte == '\r'; }

}  // namespace

Csv& Csv::start_file() {
  out_.append("\xEF\xBB\xBF");
  return *this;
}

Csv& Csv::text(std::string_view text) {
  const bool formula = starts_formula(text) && !is_negative_number(text);
  if (!formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return name(text);
  start_cell();
  out_.append(formula ? "\"'" : "\"");
  for (size_t place = 0; place < text.size(); ++place) {
    if (text[place] == '"') out_.append('"');
    out_.append(text[place]);
    if (may_end_cell(text[place]) && starts_formula(text.substr(place + 1))) out_.append('\'');
  }
  out_.append('"');
  return *this;
}

Csv& Csv::name(std::string_view name) {
  start_cell();
  out_.append(name);
  return *this;
}

Csv& Csv::integer(int64_t number) {
  start_cell();
  write_decimal(out_, number);
  return *this;
}

Csv& Csv::real(double number) {
  start_cell();
  write_json(out_, Value(number));
  return *this;
}

Csv& Csv::end_row() {
  out_.append("\r\n");
  row_started_ = false;
  return *this;
}

std::string Csv::take() {
  std::string written(out_.view());
  out_.clear();
  return written;
}

void Csv::start_cell() {
  if (row_started_) out_.append(',');
  row_started_ = true;
}

}  // namespace plenum
