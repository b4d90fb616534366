// Whose ballot a request is.
#pragma once

#include <string>
#include <vector>

#include "kinds/identity.h"

namespace plenum::poll {

struct Elector {
  struct Record {
    std::string key;
    std::string value;
  };

  Pseudonym voter;
  Pseudonym player;             // in a room's quiz; none if it is the one that the ballot came with
  std::vector<Record> binding;  // ties an address or an invite to the voter, once the ballot is accepted
};

}  // namespace plenum::poll
