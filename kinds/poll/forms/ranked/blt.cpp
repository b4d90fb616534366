#include "kinds/poll/forms/ranked/blt.h"

#include <algorithm>

#include "common/json.h"
#include "kinds/poll/exports.h"
#include "kinds/poll/forms/options.h"

namespace plenum::poll {
namespace {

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

void serve_blt(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::ballots, [exchange](const SignedTally& head) {
    if (head.poll["kind"].text() != "ranked") {
      return exchange->fail(
          refused<Code::invalid_input, "noSuchExport", "Only a ranked poll has a BLT file. Use ballots.csv.">());
    }
    exchange->begin("text/plain; charset=utf-8", head.name + "ballots.blt");
    write_current_ballots(exchange, std::make_unique<BltFile>(head), head);
  });
}

}  // namespace

ReadRoute blt_route() {
  return {"/api/polls/:id/ballots.blt", "A ranked poll's ballots as BLT", serve_blt, file("text/plain")};
}

}  // namespace plenum::poll
