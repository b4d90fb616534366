#include "common/csv.h"

#include "common/json.h"

namespace plenum {
namespace {

// A negative number, such as an option of a scale, is no formula and stays a number.
bool could_be_formula(std::string_view text) {
  if (text.starts_with('-')) {
    return text.size() == 1 || text.find_first_not_of("0123456789.", 1) != std::string_view::npos;
  }
  return !text.empty() && std::string_view("=+@\t\r").find(text.front()) != std::string_view::npos;
}

}  // namespace

Csv& Csv::start_file() {
  out_.append("\xEF\xBB\xBF");
  return *this;
}

Csv& Csv::text(std::string_view text) {
  start_cell();
  const bool formula = could_be_formula(text);
  // Spreadsheets in many languages split at semicolons.
  const bool quoted = formula || text.find_first_of(",;\"\r\n") != std::string_view::npos;
  if (!quoted) {
    out_.append(text);
    return *this;
  }
  out_.append(formula ? "\"'" : "\"");
  for (const char byte : text) {
    if (byte == '"') out_.append('"');
    out_.append(byte);
  }
  out_.append('"');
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
