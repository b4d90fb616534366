#include "kinds/poll/results_file.h"

#include <algorithm>
#include <cmath>

#include "common/csv.h"
#include "common/json.h"
#include "kinds/poll/count.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/queries.h"

namespace plenum::poll {
namespace {

// To two decimals, or as many more as it takes for one voter to show.
double percent_of(int64_t count, int64_t voters) {
  if (voters == 0) return 0;
  double steps = 10'000;
  while (steps < static_cast<double>(voters)) steps *= 10;
  return std::round(static_cast<double>(count) * steps / static_cast<double>(voters)) / (steps / 100);
}

class ResultsFile {
 public:
  explicit ResultsFile(const SignedTally& head)
      : head_(head),
        pairwise_(head.tally["schulze"]["pairwise"]),
        rounds_(head.poll["method"].text() == "irv" ? contested_rounds(head.poll, head.tally) : 0),
        tied_(tied_winners(head.poll, head.tally)),
        summary_(stated_averages(head.poll, head.tally)) {
    summary_.patch(head.tally.only({"withheld"}));
    const Value& options = head.poll["options"];
    write_heading(options);
    for (size_t option = 0; option < options.size(); ++option) {
      start_row(options.at(option).text(), head.tally["counts"].at(option).integer());
      if (!pairwise_.is_null()) write_ranking(option);
      end_row();
    }
  }

  void add_word(std::string_view word, int64_t count) {
    start_row(word, count);
    end_row();
  }

  std::string take() { return csv_.take(); }

 private:
  void write_heading(const Value& options) {
    csv_.start_file().text(options.size() > 0 ? "option" : "word").text("count").text("percent").text("voters");
    if (!pairwise_.is_null()) csv_.text("winner");
    for (size_t round = 0; round < rounds_; ++round) csv_.text("round " + std::to_string(round + 1));
    for (size_t rival = 0; rival < pairwise_.size(); ++rival) {
      csv_.text("preferred to " + std::string(options.at(rival).text()));
    }
    for (const auto& figure : summary_.members()) csv_.text(figure.key);
    csv_.text("question").text("round").end_row();
  }

  void start_row(std::string_view label, int64_t count) {
    const int64_t voters = head_.tally["voters"].integer();
    csv_.text(label).integer(count).real(percent_of(count, voters)).integer(voters);
  }

  void write_ranking(size_t option) {
    const bool is_tied = std::ranges::count(tied_.items(), Value(option)) > 0;
    csv_.text(is_tied ? "tie" : head_.tally["winner"] == Value(option) ? "1" : "0");
    for (size_t round = 0; round < rounds_; ++round)
      csv_.integer(head_.tally["irv"]["rounds"].at(round).at(option).integer());
    for (const Value& preferring : pairwise_.at(option).items()) csv_.integer(preferring.integer());
  }

  void end_row() {
    for (const auto& figure : summary_.members()) csv_.name(to_json(figure.value));
    csv_.text(head_.poll["title"].text()).integer(head_.round).end_row();
  }

  const SignedTally& head_;
  const Value& pairwise_;
  size_t rounds_;
  Value tied_;
  Value summary_;  // figures of the whole poll
  Csv csv_;
};

void send(const ExchangePointer& exchange, const SignedTally& head, std::string_view file) {
  exchange->begin(csv_type, head.name + "results.csv");
  exchange->write(file, [exchange] { exchange->end(); });
}

// A tally lists only the top words, so the rest are counted again from the log.
class WordRecount : public std::enable_shared_from_this<WordRecount> {
 public:
  WordRecount(ExchangePointer exchange, const SignedTally& head)
      : exchange_(std::move(exchange)), head_(head), words_(counting_of(head.poll)) {}

  void start() {
    const auto count = [this](LogIndex /*index*/, const Ballot& ballot, std::optional<LogIndex> replaces) {
      words_.add(ballot.content, 1);
      ends_.push_back(texts_.append(ballot.content).size());
      if (replaces) words_.add(texts_.substr(ends_[*replaces], ends_[*replaces + 1] - ends_[*replaces]), -1);
    };
    walk_log(exchange_, 0, static_cast<LogIndex>(head_.tally["size"].natural()),
             {count, nullptr, [self = shared_from_this()] { self->withhold_from(""); }, Detail::results});
  }

 private:
  void withhold_from(std::string_view from) {
    exchange_->read(exchange_->query("_withheld").add("from", from), [self = shared_from_this()](View page) {
      for (const View word : page["words"].items()) self->words_.set_withheld(word.text(), true);
      if (!page["next"].is_null()) return self->withhold_from(page["next"].text());
      self->exchange_->offload([self] { self->write_file(); },
                               [self] { send(self->exchange_, self->head_, self->file_); });
    });
  }

  void write_file() {
    ResultsFile file(head_);
    for (const auto* word : words_.top(SIZE_MAX)) file.add_word(word->text, word->count);
    file_ = file.take();
  }

  ExchangePointer exchange_;
  SignedTally head_;
  WordCount words_;
  std::string texts_;            // of every ballot so far,
  std::vector<size_t> ends_{0};  // and where each starts and ends
  std::string file_;
};

}  // namespace

void serve_results_csv(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::results, [exchange](const SignedTally& head) {
    const Value& words = head.tally["words"];
    if (words.size() == listed_words) return std::make_shared<WordRecount>(exchange, head)->start();
    ResultsFile file(head);
    for (const Value& word : words.items()) file.add_word(word["text"].text(), word["count"].integer());
    send(exchange, head, file.take());
  });
}

}  // namespace plenum::poll
