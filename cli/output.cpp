#include "cli/output.h"

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <iostream>

#include "common/json.h"

namespace plenum {
namespace {

bool is_nested(const Value& value) {
  const auto& items = value.items();
  return !value.members().empty() || std::any_of(items.begin(), items.end(), is_nested);
}

// People's text stays in JSON's quotes, so that it cannot steer the terminal.
std::string escaped(std::string_view text) {
  const std::string json = to_json(Value(text));
  return json.substr(1, json.size() - 2);
}

void print_indented(const Value& value, const std::string& indent) {
  const auto print = [&](const std::string& label, const Value& inner) {
    std::cout << indent << label << (is_nested(inner) ? "" : ' ' + to_json(inner)) << '\n';
    if (is_nested(inner)) print_indented(inner, indent + "  ");
  };
  for (const auto& [key, inner] : value.members()) print(escaped(key) + ':', inner);
  for (const Value& item : value.items()) print("-", item);
}

std::string cell_of(const Value& value) {
  if (value.type() == Type::text) return escaped(value.text());
  if (value.is_null() || value == Value::array()) return "-";
  if (value.type() == Type::boolean) return value.flag() ? "yes" : "no";
  if (value.type() != Type::array) return to_json(value);
  std::string cell;
  for (const Value& item : value.items()) cell += (cell.empty() ? "" : ",") + cell_of(item);
  return cell;
}

}  // namespace

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

void print_value(const Value& value) {
  if (output_is_terminal() && is_nested(value)) {
    print_indented(value, "");
  } else {
    std::cout << to_json(value) << '\n';
  }
  std::cout.flush();
}

void print_table(const Value& rows) {
  if (!output_is_terminal()) return print_value(rows);
  std::vector<std::vector<std::string>> lines(1);
  for (const auto& column : rows.at(0).members()) lines[0].push_back(column.key);
  for (const Value& row : rows.items()) {
    lines.emplace_back();
    for (const std::string& column : lines[0]) lines.back().push_back(cell_of(row[column]));
  }
  std::vector<size_t> widths(lines[0].size());
  for (const auto& line : lines) {
    for (size_t column = 0; column + 1 < line.size(); ++column) {
      widths[column] = std::max(widths[column], line[column].size() + 2);
    }
  }
  for (const auto& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      std::cout << std::left << std::setw(static_cast<int>(widths[column])) << line[column];
    }
    std::cout << '\n';
  }
}

}  // namespace plenum
