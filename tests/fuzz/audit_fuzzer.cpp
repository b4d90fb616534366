// Audit files, as `plenum verify` reads them.
#include <absl/strings/str_split.h>

#include "kinds/poll/audit.h"
#include "kinds/poll/report.h"
#include "tests/fuzz/fuzzer.h"

namespace plenum::fuzzing {

void fuzz(std::string_view input) {
  const std::vector<std::string> lines = absl::StrSplit(std::string(input), '\n', absl::SkipEmpty());
  if (lines.empty()) return;
  auto audit = poll::Audit::start(lines[0]);
  if (!audit) return;
  audit->watch(0);
  for (size_t index = 1; index < lines.size(); ++index) audit->add(lines[index]);
  if (!audit->faults(audit->key()).empty()) return;
  ensure(audit->tally()["size"].natural() == lines.size() - 1, "a file with another number of ballots passed");
  poll::report_result(audit->poll(), audit->tally());
  if (const auto found = audit->ballot_of(audit->watched_voter())) poll::report_ballot(audit->poll(), found->ballot);
}

}  // namespace plenum::fuzzing
