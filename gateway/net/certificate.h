// The gateway's certificate, as its files have it now.
#pragma once

#include "common/settings.h"
#include "common/tls.h"

namespace plenum {

class Certificate {
 public:
  // Throws if the settings don't go together, or if the files are no good and no ACME client may bring better.
  Certificate(const Settings& settings, const Secret& secret);

  bool is_wanted() const { return !settings_.tls_cert.empty(); }
  // Null until there is one.
  const TlsCredentials::Shared& credentials() const { return credentials_; }
  // Call it every few seconds, if one is wanted. Files that are no good are logged once, and the old certificate stays.
  void reload();

 private:
  void load(int64_t now_ms);

  const Settings& settings_;
  Secret secret_;
  TlsCredentials::Shared credentials_;
  Digest loaded_;  // of both files
  std::string last_fault_;
  int64_t sightings_ = 0;  // of that fault, in a row
};

}  // namespace plenum
