// A form is a sort of question, named by a poll's `kind`. All that is particular to one is in its own module, with a
// line in registry.cpp.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/csv.h"
#include "kinds/read.h"

namespace plenum::poll {

struct SignedTally;

// The traits of a setting that is part of what a voter is told.
constexpr Traits worded = is::copied | is::frozen | is::sworn;

// The version of the rules of counting, and of the signed statement. A poll keeps the one that its first ballot met, so
// that a final tally stays as it was signed. Only a poll whose form has changed since the first states it.
enum class Counting : uint8_t { first = 1, second };

inline Counting counting_of(const Value& poll) {
  return poll["counting"].is_null() ? Counting::first : Counting::second;
}

// The field of a ballot that holds its answer, and the bytes, its content, that stand for that. Forms may share one. A
// validator knows no poll, so it checks only the field's shape.
struct Format {
  Field field;
  // Appends the content. The value may come from an audit file, and be anything.
  bool (*read)(View value, std::string& content);
  Value (*value_of)(std::string_view content);
  // The JSON of that value, if there is a quicker way to it. Signed roots depend on these exact bytes.
  void (*write)(Buffer& out, std::string_view content) = nullptr;
  // In the log, content stands beside its field's name, unless it is told by being plain bytes or plain text.
  Type stored_as = Type::array;
};

// The running count of a poll's current ballots.
class Counter {
 public:
  virtual ~Counter() = default;
  // The content has passed Question::check, and is now worth this much more, or less.
  virtual void change(std::string_view content, int64_t weight) = 0;
  // `tally` has `voters` already.
  virtual void add_fields(Value& tally) = 0;
  // Roughly how many things `add_fields` may go through.
  virtual size_t workload() const { return 0; }
  // In a form that is moderated.
  virtual void set_withheld(std::string_view /*text*/, bool /*withheld*/) {}
  // For an audit: of the fields that are `is::asserted`, one that these ballots rule out.
  virtual std::string_view refuted_field(const Value& /*tally*/) { return {}; }
};

// A tally as a table.
struct Results {
  struct Row {
    std::string label;
    int64_t count = 0;
    Value cells = {};  // for `columns`
  };

  std::string_view heading;  // of the labels
  std::vector<Row> rows;
  std::vector<std::string> columns;
  Value summary;  // figures of the whole poll, by name
};

// A form with one poll's settings, which must outlive it. They may come from an audit file, and be anything.
class Question {
 public:
  explicit Question(const Value& poll) : poll_(poll) {}
  virtual ~Question() = default;

  virtual Refusal check(std::string_view content) const = 0;
  // Equal for contents that mean the same. It may point into `scratch`.
  virtual std::string_view canonical(std::string_view content, std::string& /*scratch*/) const { return content; }
  virtual std::unique_ptr<Counter> counter() const = 0;
  // Roughly how many numbers even an empty tally has.
  virtual size_t workload() const { return 0; }

  // For a quiz: whether the setting `correct` makes sense, and whether a content matches it.
  virtual Refusal check_correct() const { return {}; }
  virtual bool is_right(std::string_view /*content*/) const { return false; }

  // A content in words, with `separator` between parts that have no order.
  virtual std::string spell(std::string_view content, std::string_view separator) const = 0;
  // Its columns of ballots.csv.
  virtual void write_heading(Csv& csv) const;
  virtual void write_ballot(Csv& csv, std::string_view content) const;

  virtual Results results(const Value& tally) const = 0;
  // results.csv, and what `plenum verify` prints. Both start from `results`.
  virtual void serve_results(const ExchangePointer& exchange, const SignedTally& head) const;
  virtual std::string report(const Value& tally) const;

 protected:
  const Value& poll_;
};

struct Form {
  std::string_view name;
  const Format* format;
  std::unique_ptr<Question> (*ask)(const Value& poll);
  Fields settings = {};  // its own, which other forms' polls can't have
  Fields tally = {};
  Counting counting = Counting::first;
  bool has_options = true;
  bool can_be_quiz = false;
  // Fills in and checks what `settings` can't state. `poll` is `before` with `given` on top.
  Refusal (*complete)(Value& poll, const Value& before, const Value& given) = nullptr;
  // Set if a host can hold and hide its ballots (kinds/poll/moderation.h): takes those out of an earlier tally.
  void (*redact)(const Item& item, Value& tally) = nullptr;
  std::vector<ReadRoute> reads = {};

  bool is_moderated() const { return redact != nullptr; }
};

template <typename Asked>
std::unique_ptr<Question> ask(const Value& poll) {
  return std::make_unique<Asked>(poll);
}

// The first is the default.
std::span<const Form> all_forms();
// For a form that is linked in from outside this tree. Call it before `main`.
bool add_form(Form (*make)());
// For a `kind` that this build lacks, one without a name, which refuses everything.
const Form& form_of(const Value& poll);
Error unknown_form(const Value& poll);
inline std::unique_ptr<Question> question_of(const Value& poll) { return form_of(poll).ask(poll); }

// Of all forms, each once.
const std::vector<const Format*>& all_formats();
const Fields& all_form_settings();
const Fields& all_form_tallies();

}  // namespace plenum::poll
