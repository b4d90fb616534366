#include "kinds/poll/report.h"

#include <iomanip>
#include <sstream>

#include "common/text.h"
#include "kinds/poll/count.h"
#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

constexpr size_t most_printed_characters = 1000;
constexpr int count_width = 10;

// Anyone can sign a file, so its text must not reach a terminal with control characters in it.
std::string printable(std::string_view text) {
  const auto clean = clean_text(text, {.most_characters = most_printed_characters});
  return clean ? *clean : "?";
}

class Report {
 public:
  Report(const Value& poll, const Value& tally) : poll_(poll), tally_(tally) {}

  std::string text() {
    write_heading();
    const Value tied = tied_winners(poll_, tally_);
    if (tied.size() > 0) out_ << "Tie between " << names(tied) << ".\n\n";
    const auto& counts = tally_["counts"].items();
    if (!tally_["irv"].is_null()) out_ << "First choices\n";
    for (size_t option = 0; option < counts.size(); ++option) write_row(counts[option], name(option));
    for (const Value& word : tally_["words"].items()) write_row(word["count"], printable(word["text"].text()));
    if (tally_["words"].size() == listed_words)
      out_ << "A tally lists only the top " << listed_words << " words. results.csv has all.\n";
    if (tally_["withheld"].integer() > 0) write_row(tally_["withheld"], "(held or hidden words)");
    if (const Value averages = stated_averages(poll_, tally_); averages.size() > 0) {
      out_ << "Mean " << averages["mean"].number() << ", median " << averages["median"].number() << '\n';
    }
    if (tally_["winner"].is_null()) return out_.str();
    poll_["method"].text() == "schulze" ? write_schulze() : write_runoff();
    out_ << (tied.size() > 0 ? "\nA tie. The order of the options gives it to: " : "\nWinner: ")
         << name(tally_["winner"]) << '\n';
    return out_.str();
  }

 private:
  std::string name(const Value& option) const { return printable(poll_["options"].at(option.natural()).text()); }

  std::string names(const Value& options) const {
    std::string list;
    for (const Value& option : options.items()) list += (list.empty() ? "" : ", ") + name(option);
    return list;
  }

  void write_row(const Value& count, const std::string& label) {
    out_ << std::setw(count_width) << count.integer() << "  " << label << '\n';
  }

  void write_heading() {
    out_ << printable(poll_["title"].text()) << "\nPoll " << printable(poll_["id"].text()) << ": "
         << printable(poll_["kind"].text()) << ", voting by " << printable(poll_["voting"].text()) << '\n'
         << (tally_["final"].flag() ? "Final: the count covers the close.\n" : "Not final: the poll was still open.\n")
         << "Voters: " << tally_["voters"].integer() << ", of whom relayed: " << tally_["relayed"].integer()
         << ". Ballots in the log: " << tally_["size"].integer() << ".\n";
    if (const Value& invites = tally_["invites"]; !invites.is_null()) {
      out_ << "Invite codes issued: " << invites["issued"].integer() << ", revoked: " << invites["revoked"].integer()
           << ".\n";
    }
    out_ << '\n';
  }

  void write_runoff() {
    const Value& runoff = tally_["irv"];
    std::vector<bool> is_out(poll_["options"].size());
    for (size_t round = 0; round < contested_rounds(poll_, tally_); ++round) {
      out_ << "\nRound " << round + 1 << '\n';
      for (size_t option = 0; option < is_out.size(); ++option) {
        if (!is_out[option]) write_row(runoff["rounds"].at(round).at(option), name(option));
      }
      for (const Value& tie : runoff["ties"].items()) {
        if (tie["round"].natural() != round) continue;
        out_ << "Tie for last place between " << names(tie["options"]) << ", broken by "
             << (tie["by"].text() == "listOrder" ? "the order of the options.\n" : "an earlier round.\n");
      }
      if (const Value& loser = runoff["eliminated"].at(round); !loser.is_null()) {
        out_ << "Eliminated: " << name(loser) << '\n';
        is_out.at(loser.natural()) = true;
      }
    }
  }

  void write_schulze() {
    const Value& schulze = tally_["schulze"];
    out_ << "\nSchulze: voters who prefer the row's option to the column's\n";
    for (size_t option = 0; option < schulze["pairwise"].size(); ++option) {
      for (const Value& cell : schulze["pairwise"].at(option).items()) out_ << std::setw(count_width) << cell.integer();
      out_ << "  " << name(option) << '\n';
    }
  }

  const Value& poll_;
  const Value& tally_;
  std::ostringstream out_;
};

}  // namespace

std::string report_result(const Value& poll, const Value& tally) { return Report(poll, tally).text(); }

std::string report_ballot(const Value& poll, const Ballot& ballot) {
  if (ballot.is_word) return printable(ballot.content);
  const char* separator = poll["kind"].text() == "ranked" ? " > " : ", ";
  std::string list;
  for (const char byte : ballot.content) {
    list += (list.empty() ? "" : separator) + printable(poll["options"].at(option_in(byte)).text());
  }
  return list;
}

}  // namespace plenum::poll
