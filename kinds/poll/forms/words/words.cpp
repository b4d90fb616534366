// A word cloud: each voter sends one short text.
#include "kinds/poll/forms/words/recount.h"
#include "kinds/poll/forms/words/word_count.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/queries.h"
#include "kinds/poll/report.h"

namespace plenum::poll {
namespace {

bool read_word(View value, std::string& content) {
  constexpr size_t most_bytes = word_characters * 4;
  if (value.text().empty() || value.text().size() > most_bytes) return false;
  content += value.text();
  return true;
}

class WordCounter final : public Counter {
 public:
  explicit WordCounter(Counting counting) : words_(counting) {}

  void change(std::string_view content, int64_t weight) override { words_.add(content, weight); }
  size_t workload() const override { return words_.size(); }
  void set_withheld(std::string_view text, bool withheld) override { words_.set_withheld(text, withheld); }

  void add_fields(Value& tally) override {
    Value top = Value::array();
    for (const auto* word : words_.top(listed_words))
      top.push(Value::object({{"text", word->text}, {"count", word->count}}));
    tally.add("words", std::move(top)).add("withheld", words_.withheld_ballots());
  }

  // The tally says how many ballots it withholds, but not for which words. So each word that is passed over must fit
  // in that number, and all the others must be listed exactly.
  std::string_view refuted_field(const Value& tally) override {
    const auto& listed = tally["words"].items();
    size_t matched = 0;
    int64_t passed_over = 0;
    int64_t below_the_list = 0;
    for (const auto* word : words_.top(SIZE_MAX)) {
      if (matched < listed.size() && listed[matched]["text"].text() == word->text) {
        if (listed[matched++]["count"] != Value(word->count)) return "words";
      } else {
        (matched < listed_words ? passed_over : below_the_list) += word->count;
      }
    }
    const int64_t withheld = tally["withheld"].integer();
    return matched == listed.size() && withheld >= passed_over && withheld <= passed_over + below_the_list ? ""
                                                                                                           : "words";
  }

 private:
  WordCount words_;
};

class Words final : public Question {
 public:
  using Question::Question;

  Refusal check(std::string_view /*content*/) const override { return {}; }
  std::unique_ptr<Counter> counter() const override { return std::make_unique<WordCounter>(counting_of(poll_)); }
  std::string spell(std::string_view content, std::string_view /*separator*/) const override {
    return std::string(content);
  }

  Results results(const Value& tally) const override {
    Results table{.heading = "word", .summary = tally.only({"withheld"})};
    for (const Value& word : tally["words"].items())
      table.rows.push_back({std::string(word["text"].text()), word["count"].integer()});
    return table;
  }

  void serve_results(const ExchangePointer& exchange, const SignedTally& head) const override {
    if (head.tally["words"].size() < listed_words) return Question::serve_results(exchange, head);
    serve_all_words(exchange, head, results(head.tally));
  }

  std::string report(const Value& tally) const override {
    std::string text = Question::report(tally);
    if (tally["words"].size() == listed_words)
      text += "A tally lists only the top " + std::to_string(listed_words) + " words. results.csv has all.\n";
    if (const int64_t withheld = tally["withheld"].integer(); withheld > 0)
      text += report_row(withheld, "(held or hidden words)");
    return text;
  }
};

void redact(const Item& item, Value& tally) {
  if (tally["words"].is_null()) return;
  Value shown = Value::array();
  for (const Value& word : tally["words"].items()) {
    if (!is_withheld(item, word["text"].text())) shown.push(word);
  }
  tally.set("words", std::move(shown));
}

}  // namespace

Form words_form() {
  using namespace shape;
  static const Format format{.field = {"text", text({word_characters})},
                             .read = read_word,
                             .value_of = [](std::string_view content) { return Value(content); },
                             .stored_as = Type::text};
  const Shape word = object({{"text", string(), is::required}, {"count", count(), is::required}}).named("Word");
  return {
      .name = "words",
      .format = &format,
      .ask = ask<Words>,
      .settings = {approval_setting("for `words`: `true` holds each word until it is shown, also those sent earlier")},
      .tally = {{"words", list(word, 0, listed_words), is::asserted,
                 "`words`: the top 200, largest first, then earliest"},
                {"withheld", count(), is::asserted, "`words`: current ballots whose word is held or hidden"}},
      .counting = Counting::second,
      .has_options = false,
      .redact = redact};
}

}  // namespace plenum::poll
