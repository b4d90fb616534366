// Checks and sanitises each request by itself, stamps the batch and signs it. It keeps only caches.
#pragma once

#include <string>

#include "bus/derived.h"
#include "common/accounts.h"
#include "common/id_map.h"
#include "kinds/schema/checker.h"

namespace plenum {

struct KindRoute;

class Validator {
 public:
  struct Checked {
    std::string verdict;
    std::string signed_batch;
  };

  // `accounts` holds the keys of the stages that derive nodes.
  Validator(const Secret& secret, const Signer& signer, Accounts accounts);

  // `seed` is fresh randomness.
  Checked check(std::string_view raw_batch, int64_t time_ms, std::string_view seed);

 private:
  struct Namers {
    Namer voter;
    Namer address;
    Namer relay;
  };
  // What the requests under one head share.
  struct Sending {
    bus::RawHead raw;
    bus::SignedHead head;
    const KindRoute* route = nullptr;
    const Namers* namers = nullptr;
    Refusal refusal;
    bool packed = false;
  };

  Refusal take_head(const bus::RawHead& next);
  Refusal check_caller() const;
  Refusal add_request(View message_id, View body, std::string_view seed);
  Refusal check_message_id(View message_id) const;
  Refusal sanitise(View body);
  Refusal check_derived(View body);
  bus::Memo memo_for(std::string_view message_id);
  const Namers& namers_for(std::string_view item);

  Secret secret_;
  Signer signer_;
  Accounts accounts_;
  ShortDigest memo_key_;
  IdMap<Namers> namers_;
  Checker checker_;
  Document document_;
  Sending sending_;
  Packer body_;
  bus::RequestWriter<bus::SignedHead> requests_;
  Packer scratch_;
};

}  // namespace plenum
