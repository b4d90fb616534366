#include "kinds/poll/forms/ranked/outcome.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "kinds/poll/report.h"

namespace plenum::poll {
namespace {

// The options that would win under some order of the list, if there are several.
// A tally under the first rules does not say, but shows a tie between the last two.
Value tied_winners(const Value& poll, const Value& tally) {
  if (counting_of(poll) != Counting::first) return tally["tied"];
  if (poll["method"].text() == "schulze") return tally["schulze"]["tied"];
  for (const Value& tie : tally["irv"]["ties"].items()) {
    if (tie["round"].natural() + 2 == poll["options"].size() && tie["by"].text() == "listOrder") return tie["options"];
  }
  return {};
}

// After a tie between the last two, a runoff goes on to a round of one, whose count would pass for a landslide.
size_t contested_rounds(const Value& poll, const Value& tally) {
  return std::min(tally["irv"]["rounds"].size(), poll["options"].size() - 1);
}

class Report {
 public:
  Report(const Value& poll, const Value& tally) : poll_(poll), tally_(tally) {}

  std::string text(const std::string& first_choices) {
    const Value tied = tied_winners(poll_, tally_);
    if (tied.size() > 0) out_ << "Tie between " << names(tied) << ".\n\n";
    out_ << "First choices\n" << first_choices;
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

  void write_runoff() {
    const Value& runoff = tally_["irv"];
    std::vector<bool> is_out(poll_["options"].size());
    for (size_t round = 0; round < contested_rounds(poll_, tally_); ++round) {
      out_ << "\nRound " << round + 1 << '\n';
      for (size_t option = 0; option < is_out.size(); ++option) {
        if (!is_out[option]) out_ << report_row(runoff["rounds"].at(round).at(option).integer(), name(option));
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

void add_outcome(Results& table, const Value& poll, const Value& tally) {
  const size_t rounds = poll["method"].text() == "irv" ? contested_rounds(poll, tally) : 0;
  const Value tied = tied_winners(poll, tally);
  table.columns.emplace_back("winner");
  for (size_t round = 0; round < rounds; ++round) table.columns.push_back("round " + std::to_string(round + 1));
  for (size_t option = 0; option < table.rows.size(); ++option) {
    table.columns.push_back("preferred to " + table.rows[option].label);
    Value& cells = table.rows[option].cells;
    const bool is_tied = std::ranges::count(tied.items(), Value(option)) > 0;
    cells.push(is_tied ? "tie" : tally["winner"] == Value(option) ? "1" : "0");
    for (size_t round = 0; round < rounds; ++round) cells.push(tally["irv"]["rounds"].at(round).at(option));
    for (const Value& preferring : tally["schulze"]["pairwise"].at(option).items()) cells.push(preferring);
  }
}

std::string report_outcome(const Value& poll, const Value& tally, const std::string& first_choices) {
  return Report(poll, tally).text(first_choices);
}

}  // namespace plenum::poll
