#include "kinds/poll/forms/words/recount.h"

#include "kinds/poll/forms/words/word_count.h"
#include "kinds/poll/queries.h"
#include "kinds/poll/results_file.h"

namespace plenum::poll {
namespace {

class WordRecount : public std::enable_shared_from_this<WordRecount> {
 public:
  WordRecount(ExchangePointer exchange, const SignedTally& head, Results table)
      : exchange_(std::move(exchange)), head_(head), table_(std::move(table)), words_(counting_of(head.poll)) {}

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
      for (const View word : page["texts"].items()) self->words_.set_withheld(word.text(), true);
      if (!page["next"].is_null()) return self->withhold_from(page["next"].text());
      self->exchange_->offload([self] { self->write_file(); },
                               [self] { send_results(self->exchange_, self->head_, self->file_); });
    });
  }

  void write_file() {
    table_.rows.clear();
    for (const auto* word : words_.top(SIZE_MAX)) table_.rows.push_back({word->text, word->count});
    file_ = results_csv(head_, table_);
  }

  ExchangePointer exchange_;
  SignedTally head_;
  Results table_;
  WordCount words_;
  std::string texts_;            // of every ballot so far,
  std::vector<size_t> ends_{0};  // and where each starts and ends
  std::string file_;
};

}  // namespace

void serve_all_words(const ExchangePointer& exchange, const SignedTally& head, Results table) {
  std::make_shared<WordRecount>(exchange, head, std::move(table))->start();
}

}  // namespace plenum::poll
