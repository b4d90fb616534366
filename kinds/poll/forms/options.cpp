#include "kinds/poll/forms/options.h"

#include <bitset>

#include "common/json.h"
#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

bool read_choice(View choice, std::string& content) {
  for (const View option : choice.items()) {
    if (option.type() != Type::integer || option.natural() >= most_options) return false;
    content += static_cast<char>(option.integer());
  }
  return true;
}

Value choice_of(std::string_view content) {
  Value choice = Value::array();
  for (const char byte : content) choice.push(option_in(byte));
  return choice;
}

void write_choice(Buffer& out, std::string_view content) {
  out.append('[');
  for (size_t place = 0; place < content.size(); ++place) {
    if (place > 0) out.append(',');
    write_decimal(out, static_cast<int64_t>(option_in(content[place])));
  }
  out.append(']');
}

Error wrong_number(size_t least, size_t most, size_t given) {
  const std::string allowed =
      least == most ? "exactly " + std::to_string(least) : std::to_string(least) + " to " + std::to_string(most);
  return refused<Code::invalid_input, "choiceCount",
                 "choice must name {allowed} of this poll's options, but names {given}.">(allowed, given);
}

}  // namespace

const Format& choice_format() {
  static const Format format{
      {"choice", shape::list(shape::integer(0, most_options - 1), 0, most_options), 0, "options, counted from 0"},
      read_choice,
      choice_of,
      write_choice,
      Type::bytes};
  return format;
}

void OptionCounter::change(std::string_view content, int64_t weight) {
  for (const char byte : content) counts_[option_in(byte)] += weight;
}

Refusal OptionQuestion::check(std::string_view content) const {
  std::bitset<256> seen;
  for (const char byte : content) {
    const size_t option = option_in(byte);
    if (option >= option_count_) {
      return refused<Code::invalid_input, "noSuchOption",
                     "choice names option {option}, but this poll's options are 0 to {most}.">(option,
                                                                                               option_count_ - 1);
    }
    if (seen[option]) {
      return refused<Code::invalid_input, "optionTwice",
                     "choice names option {option} twice. Each option may appear once.">(option);
    }
    seen[option] = true;
  }
  if (content.size() < least_ || content.size() > most_) {
    return wrong_number(least_, most_, content.size());
  }
  return {};
}

std::string OptionQuestion::spell(std::string_view content, std::string_view separator) const {
  std::string words;
  for (const char byte : content) words.append(words.empty() ? "" : separator).append(label_of(option_in(byte)));
  return words;
}

Results OptionQuestion::results(const Value& tally) const {
  Results table{"option"};
  for (size_t option = 0; option < option_count_; ++option) {
    table.rows.push_back({std::string(label_of(option)), tally["counts"].at(option).integer()});
  }
  return table;
}

// `correct` is sorted.
Refusal OptionQuestion::check_correct_options() const {
  if (poll_["correct"].items().back().natural() < option_count_) return {};
  return refused<Code::invalid_input, "noSuchAnswer", "correct must name options from 0 to {most}.">(option_count_ - 1);
}

void OptionQuestion::write_option_columns(Csv& csv) const {
  for (size_t option = 0; option < option_count_; ++option) csv.text(label_of(option));
}

void OptionQuestion::write_option_cells(Csv& csv, std::string_view content, bool with_places) const {
  for (size_t option = 0; option < option_count_; ++option) {
    const size_t place = content.find(static_cast<char>(option));
    place == std::string_view::npos ? csv.text("") : csv.integer(with_places ? static_cast<int64_t>(place) + 1 : 1);
  }
}

}  // namespace plenum::poll
