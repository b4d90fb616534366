// What an operator can do about each fault that a rehearsal meets.
#pragma once

#include "cli/rehearse/findings.h"

namespace plenum::rehearse {

struct Advice {
  std::string text;
  std::string setting;  // the server's, if one is to be raised
  bool is_own = false;  // the fault lies with the rehearsing machine or the command line, and not with the server
};

Advice advise(const Fault& fault, const Plan& plan, const Findings& findings);

}  // namespace plenum::rehearse
