#include "kinds/poll/exports.h"

#include "common/csv.h"
#include "common/encoding.h"
#include "common/json.h"

namespace plenum::poll {
namespace {

class AuditFile : public BallotFile {
 public:
  explicit AuditFile(const Value& first_line) {
    write_json(out_, first_line);
    out_.append('\n');
  }
  void add(LogIndex /*index*/, const Ballot& ballot) override {
    ballot.write_leaf(out_);
    out_.append('\n');
  }
};

class CsvFile : public BallotFile {
 public:
  explicit CsvFile(const SignedTally& head)
      : poll_(head.poll),
        question_(question_of(poll_)),
        ending_(Csv().text(poll_["title"].text()).integer(head.round).take()) {
    csv_.start_file().text("index").text("voter").text("relayed");
    question_->write_heading(csv_);
    csv_.text("receipt").text("question").text("round").end_row();
  }

  void add(LogIndex index, const Ballot& ballot) override {
    out_.clear();
    write_decimal(out_, index);
    out_.append(':');
    const size_t voter_start = out_.size();
    write_base64url(out_, ballot.voter);
    csv_.integer(index).name(out_.view().substr(voter_start)).integer(ballot.relayed ? 1 : 0);
    question_->write_ballot(csv_, ballot.content);
    csv_.name(out_.view()).name(ending_).end_row();
  }

  std::string take() override { return csv_.take(); }

 private:
  Value poll_;
  std::unique_ptr<Question> question_;
  std::string ending_;  // the cells that every row ends with
  Csv csv_;
};

struct Download {
  std::unique_ptr<BallotFile> file;
  LogIndex size;
  std::vector<bool> replaced = {};  // empty to write every ballot
};

std::shared_ptr<Download> download_of(std::unique_ptr<BallotFile> file, const SignedTally& head) {
  return std::make_shared<Download>(Download{std::move(file), static_cast<LogIndex>(head.tally["size"].natural())});
}

void write_ballots(const ExchangePointer& exchange, const std::shared_ptr<Download>& download) {
  const auto visit = [download](LogIndex index, const Ballot& ballot, std::optional<LogIndex> /*replaces*/) {
    if (download->replaced.empty() || !download->replaced[index]) download->file->add(index, ballot);
  };
  const auto flush = [=](std::function<void()> then) {
    const std::string bytes = download->file->take();
    bytes.empty() ? then() : exchange->write(bytes, std::move(then));
  };
  const auto done = [=] {
    download->file->finish();
    flush([exchange] { exchange->end(); });
  };
  walk_log(exchange, 0, download->size, {visit, flush, done});
}

void serve_audit(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::ballots, [exchange](const SignedTally& head) {
    const Value first_line = Value::object(
        {{"poll", head.poll}, {"tally", head.tally}, {"key", to_hex(exchange->public_key(Stage::tabulator))}});
    exchange->begin("application/jsonl; charset=utf-8", head.name + "audit.jsonl");
    write_ballots(exchange, download_of(std::make_unique<AuditFile>(first_line), head));
  });
}

void serve_ballots_csv(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::ballots, [exchange](const SignedTally& head) {
    exchange->begin(csv_type, head.name + "ballots.csv");
    write_current_ballots(exchange, std::make_unique<CsvFile>(head), head);
  });
}

}  // namespace

// A ballot does not know that it will be replaced, so this takes a first pass if any was.
void write_current_ballots(const ExchangePointer& exchange, std::unique_ptr<BallotFile> file, const SignedTally& head) {
  const auto download = download_of(std::move(file), head);
  if (head.tally["voters"].natural() == download->size) return write_ballots(exchange, download);
  download->replaced.resize(download->size);
  const auto mark = [download](LogIndex /*index*/, const Ballot& /*ballot*/, std::optional<LogIndex> replaces) {
    if (replaces) download->replaced[*replaces] = true;
  };
  walk_log(exchange, 0, download->size, {mark, nullptr, [=] { write_ballots(exchange, download); }});
}

std::vector<ReadRoute> export_routes() {
  return {{"/api/polls/:id/ballots.csv", "Each voter's current ballot", serve_ballots_csv, file("text/csv")},
          {"/api/polls/:id/audit", "The signed tally and the whole log", serve_audit, file("application/jsonl")}};
}

}  // namespace plenum::poll
