#include "kinds/poll/report.h"

#include <iomanip>
#include <sstream>

#include "kinds/poll/electorates/electorate.h"

namespace plenum::poll {

std::string printable(std::string_view text) {
  constexpr size_t most_characters = 25'000;  // a ranking of the most and longest options
  const auto clean = clean_text(text, {most_characters});
  return clean ? *clean : "?";
}

std::string report_row(int64_t count, std::string_view label) {
  std::ostringstream out;
  out << std::setw(count_width) << count << "  " << printable(label) << '\n';
  return out.str();
}

std::string report_result(const Value& poll, const Value& tally) {
  std::ostringstream out;
  out << printable(poll["title"].text()) << "\nPoll " << printable(poll["id"].text()) << ": "
      << printable(poll["kind"].text()) << ", voting by " << printable(poll["voting"].text()) << '\n'
      << (tally["final"].flag() ? "Final: the count covers the close.\n" : "Not final: the poll was still open.\n")
      << "Voters: " << tally["voters"].integer() << ", of whom relayed: " << tally["relayed"].integer()
      << ". Ballots in the log: " << tally["size"].integer() << ".\n"
      << electorate_of(poll).report_totals(tally) << '\n'
      << question_of(poll)->report(tally);
  return out.str();
}

std::string report_ballot(const Value& poll, const Ballot& ballot) {
  return printable(question_of(poll)->spell(ballot.content, ", "));
}

}  // namespace plenum::poll
