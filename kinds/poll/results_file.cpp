#include "kinds/poll/results_file.h"

#include <cmath>

#include "common/json.h"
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

void serve_results(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::results,
                    [exchange](const SignedTally& head) { question_of(head.poll)->serve_results(exchange, head); });
}

}  // namespace

std::string results_csv(const SignedTally& head, const Results& table) {
  Csv csv;
  csv.start_file().text(table.heading).text("count").text("percent").text("voters");
  for (const std::string& column : table.columns) csv.text(column);
  for (const auto& figure : table.summary.members()) csv.text(figure.key);
  csv.text("question").text("round").end_row();
  const int64_t voters = head.tally["voters"].integer();
  for (const auto& [label, count, cells] : table.rows) {
    csv.text(label).integer(count).real(percent_of(count, voters)).integer(voters);
    for (const Value& cell : cells.items())
      cell.type() == Type::text ? csv.text(cell.text()) : csv.integer(cell.integer());
    for (const auto& figure : table.summary.members()) csv.name(to_json(figure.value));
    csv.text(head.poll["title"].text()).integer(head.round).end_row();
  }
  return csv.take();
}

void send_results(const ExchangePointer& exchange, const SignedTally& head, std::string_view csv) {
  exchange->begin(csv_type, head.name + "results.csv");
  exchange->write(csv, [exchange] { exchange->end(); });
}

ReadRoute results_route() {
  return {"/api/polls/:id/results.csv", "A poll's results", serve_results, file("text/csv")};
}

}  // namespace plenum::poll
