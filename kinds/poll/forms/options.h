// What the forms with options share. A ballot's content is a byte for each option that it names.
#pragma once

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

inline size_t option_in(char byte) { return static_cast<uint8_t>(byte); }
const Format& choice_format();

// Keeps `counts`: how often each option is named.
class OptionCounter : public Counter {
 public:
  explicit OptionCounter(size_t option_count) : counts_(option_count) {}

  void change(std::string_view content, int64_t weight) override;
  void add_fields(Value& tally) override { tally.set("counts", Value::array_of(counts_)); }

 protected:
  std::vector<int64_t> counts_;
};

// A ballot names from `least` to `most` options, each once.
class OptionQuestion : public Question {
 public:
  explicit OptionQuestion(const Value& poll, size_t least = 1, size_t most = 1)
      : Question(poll), option_count_(poll["options"].size()), least_(least), most_(most) {}

  Refusal check(std::string_view content) const override;
  std::unique_ptr<Counter> counter() const override { return std::make_unique<OptionCounter>(option_count_); }
  std::string spell(std::string_view content, std::string_view separator) const override;
  Results results(const Value& tally) const override;

 protected:
  std::string_view label_of(size_t option) const { return poll_["options"].at(option).text(); }
  Refusal check_correct_options() const;
  // For ballots.csv with a column for each option, which holds its place in the ballot or else a 1.
  void write_option_columns(Csv& csv) const;
  void write_option_cells(Csv& csv, std::string_view content, bool with_places) const;

  size_t option_count_;
  size_t least_;
  size_t most_;
};

}  // namespace plenum::poll
