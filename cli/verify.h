// `plenum verify`: recounts an audit file offline.
#pragma once

#include <string>

namespace plenum {

struct VerifyRequest {
  std::string file;     // "-" for standard input
  std::string key;      // in hex; empty to trust the file's own
  std::string receipt;  // VOTER or INDEX:VOTER; may be empty
};

// The exit status: 0 if all of it holds, 1 if something does not, 2 if the request or the file can't be read.
int run_verify(const VerifyRequest& request);

}  // namespace plenum
