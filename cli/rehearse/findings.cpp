#include "cli/rehearse/findings.h"

#include <algorithm>

namespace plenum::rehearse {

void Findings::add_problem(const Fault& fault, size_t phones) {
  const auto known = std::ranges::find_if(problems, [&](const Problem& problem) {
    return problem.fault.reason == fault.reason && problem.fault.params == fault.params;
  });
  if (known == problems.end()) {
    problems.push_back({fault, phones});
  } else {
    known->phones += phones;
  }
}

}  // namespace plenum::rehearse
