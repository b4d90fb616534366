#include "cli/check.h"

#include <algorithm>
#include <iostream>

#include "common/accounts.h"
#include "common/format.h"
#include "common/stages.h"
#include "storage/soundness/repair.h"

namespace plenum {

int run_check(const std::string& data) {
  require_instance(data);
  load_secret(data);
  std::vector<std::string> faults = check_store(data);
  for (const auto& [name, account] : load_accounts(data)) {
    const bool is_stage = std::ranges::count(stage_names, name) > 0;
    if (is_stage && load_signer(data, name).public_key() != account->public_key) {
      faults.push_back("the key of " + name + " does not fit its account");
    }
  }
  for (const std::string& fault : faults) std::cout << fault << '\n';
  if (faults.empty()) std::cout << "Nothing in " << data << " is damaged\n";
  return faults.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace plenum
