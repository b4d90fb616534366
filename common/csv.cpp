#include "common/csv.h"

#include "common/json.h"

namespace plenum {

Csv& Csv::start_file() {
  out_.append("\xEF\xBB\xBF");
  return *this;
}

Csv& Csv::text(std::string_view text) {
  start_cell();
  const bool formula = !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos;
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
