#include "kinds/poll/exports.h"

#include <algorithm>

#include "common/csv.h"
#include "common/encoding.h"
#include "common/json.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

// One format of a file of ballots.
class BallotFile {
 public:
  virtual ~BallotFile() = default;
  virtual void add(LogIndex index, const Ballot& ballot) = 0;
  virtual void finish() {}
  // What has been written since the last call.
  virtual std::string take() {
    std::string written(out_.view());
    out_.clear();
    return written;
  }

 protected:
  Buffer out_;
};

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

// A ballot of one choice or word fills one column. Otherwise each option has a column, with its rank or a 1.
class CsvFile : public BallotFile {
 public:
  explicit CsvFile(const SignedTally& head)
      : form_(Rules(head.poll).form),
        options_(head.poll["options"]),
        ending_(Csv().text(head.poll["title"].text()).integer(head.round).take()) {
    csv_.start_file().text("index").text("voter").text("relayed");
    if (has_option_columns()) {
      for (const Value& option : options_.items()) csv_.text(option.text());
    } else {
      csv_.text(form_ == Form::words ? "text" : "choice");
    }
    csv_.text("receipt").text("question").text("round").end_row();
  }

  void add(LogIndex index, const Ballot& ballot) override {
    out_.clear();
    write_decimal(out_, index);
    out_.append(':');
    const size_t voter_start = out_.size();
    write_base64url(out_, ballot.voter);
    csv_.integer(index).name(out_.view().substr(voter_start)).integer(ballot.relayed ? 1 : 0);
    if (!has_option_columns()) {
      csv_.text(ballot.is_word ? ballot.content : options_.at(option_in(ballot.content.front())).text());
    }
    for (size_t option = 0; has_option_columns() && option < options_.size(); ++option) {
      const size_t place = ballot.content.find(static_cast<char>(option));
      if (place == std::string_view::npos) {
        csv_.text("");
      } else {
        csv_.integer(form_ == Form::ranked ? static_cast<int64_t>(place) + 1 : 1);
      }
    }
    csv_.name(out_.view()).name(ending_).end_row();
  }

  std::string take() override { return csv_.take(); }

 private:
  bool has_option_columns() const { return form_ == Form::multiple || form_ == Form::ranked; }

  Form form_;
  Value options_;
  std::string ending_;  // the cells that every row ends with
  Csv csv_;
};

// Options and seats; a weight, a ranking from 1 and a 0 for each ballot; a 0; the options' names; the title.
class BltFile : public BallotFile {
 public:
  explicit BltFile(const SignedTally& head) : poll_(head.poll), round_(head.round) {
    out_.append(std::to_string(poll_["options"].size()) + " 1\n");
  }

  void add(LogIndex /*index*/, const Ballot& ballot) override {
    out_.append("1 ");
    for (const char byte : ballot.content) {
      write_decimal(out_, static_cast<int64_t>(option_in(byte)) + 1);
      out_.append(' ');
    }
    out_.append("0\n");
  }

  void finish() override {
    out_.append("0\n");
    for (const Value& option : poll_["options"].items()) add_name(option.text());
    add_name(std::string(poll_["title"].text()) + (round_ > 1 ? " (round " + std::to_string(round_) + ')' : ""));
  }

 private:
  // The format has no escapes.
  void add_name(std::string_view text) {
    std::string name(text);
    std::replace(name.begin(), name.end(), '"', '\'');
    std::replace(name.begin(), name.end(), '\n', ' ');
    out_.append('"' + name + "\"\n");
  }

  Value poll_;
  int64_t round_;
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

}  // namespace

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

void serve_ballots_blt(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::ballots, [exchange](const SignedTally& head) {
    if (Rules(head.poll).form != Form::ranked) {
      return exchange->fail(
          refused<Code::invalid_input, "noSuchExport", "Only a ranked poll has a BLT file. Use ballots.csv.">());
    }
    exchange->begin("text/plain; charset=utf-8", head.name + "ballots.blt");
    write_current_ballots(exchange, std::make_unique<BltFile>(head), head);
  });
}

}  // namespace plenum::poll
